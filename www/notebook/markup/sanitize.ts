// Makes others' HTML fit for the page. DOMPurify keeps only the tags and attributes that are listed here, and
// none of those loads anything, has a name that the page uses, or takes input.
import DOMPurify from "dompurify";
import { blobOf, PICTURE_TYPES, SVG, showIn } from "../outputs/pictures";
import type { Pictures } from "./setAside";
import { applyStyle } from "./styles";

const ALLOWED_TAGS =
  `a abbr b big blockquote br caption center cite code col colgroup dd del details dfn div dl dt em
  figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre progress q s samp small span strike
  strong sub summary sup table tbody td tfoot th thead tr tt u ul var`.split(/\s+/);
const ALLOWED_ATTR =
  `align alt colspan dir height href lang max open reversed rowspan scope start title value width
  data-alert data-anchor data-src data-style`.split(/\s+/);

const WEB = /^https?:\/\//i;
const all = <E extends Element = HTMLElement>(root: ParentNode, selector: string): E[] => [
  ...root.querySelectorAll<E>(selector),
];

/** The policy complains of a style as soon as it is parsed, even where it is never shown. */
const withInertStyles = (html: string): string =>
  html.replace(/<\/?[a-z][^<>]*>/gi, (tag) =>
    tag.replace(/^(<\/?)style\b/i, "$1inert-style").replace(/\sstyle(?=\s*=)/gi, " data-style"),
  );
const withStyles = (svg: string): string =>
  svg.replace(/(<\/?)inert-style\b/g, "$1style").replaceAll(" data-style=", " style=");

/** Says what is left out, and links to it if it is on the web. */
function standIn(words: string, address = ""): HTMLElement {
  const element = document.createElement(WEB.test(address) ? "a" : "small");
  element.textContent = WEB.test(address)
    ? `${words} at ${address.split(/[/?#]/)[2]}`
    : `${words} is not shown.`;
  if (WEB.test(address)) element.setAttribute("href", address);
  return element;
}

/** Rewrites, in a document that loads and runs nothing, what the sanitizer would drop without a word. */
function translated(html: string, pictures: Pictures): string {
  const template = document.createElement("template");
  template.innerHTML = withInertStyles(html);
  const root = template.content;
  for (const element of all(root, "button")) element.remove();
  for (const svg of all(root, "svg:not(svg *)")) {
    const image = root.ownerDocument.createElement("img");
    image.setAttribute("src", `inline:${pictures.size}`);
    pictures.set(`inline:${pictures.size}`, [SVG, withStyles(new XMLSerializer().serializeToString(svg))]);
    svg.replaceWith(image);
  }
  for (const element of all(root, "inert-style")) element.remove();
  for (const box of all(root, "input[type=checkbox]"))
    box.replaceWith(box.hasAttribute("checked") ? "☑" : "☐");
  for (const media of all(root, "iframe, video, audio, embed, object")) {
    const address = (media.querySelector("source") ?? media).getAttribute("src") ?? "";
    const kind = { video: "A video", audio: "A recording" }[media.localName] ?? "An embedded page";
    media.replaceWith(standIn(kind, address));
  }
  if (root.querySelector("script")) root.append(standIn("What a script would make"));
  for (const element of all(root, "[src], [id], a[name], font[color], .alert")) {
    const [src, id, name, color] = ["src", "id", "name", "color"].map((key) => element.getAttribute(key));
    const alert = element.classList.contains("alert") ? element.classList.value : null;
    const found = { src, anchor: id ?? name, style: color && `color: ${color}`, alert };
    for (const [key, value] of Object.entries(found)) if (value) element.setAttribute(`data-${key}`, value);
  }
  return template.innerHTML;
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

function placePicture(image: HTMLImageElement, pictures: Pictures): void {
  const address = image.dataset.src ?? "";
  const [type = "", content = ""] =
    pictures.get(address) ?? pictures.get(decoded(address).replace(/^\.\//, "")) ?? [];
  const words = image.alt ? `Picture “${image.alt}”` : "A picture";
  if (Object.hasOwn(PICTURE_TYPES, type)) {
    image.alt ||= words;
    showIn(image, blobOf(type, content));
  } else if (image.closest("a[href]")) image.replaceWith(image.alt || words);
  else if (WEB.test(address)) image.replaceWith(standIn(words, address));
  else
    image.replaceWith(standIn(`${words} (${decoded(address).slice(0, 80)}), which is not in this document,`));
}

/** A link within the notebook scrolls there, since the page's own address names the document. */
function goToAnchor(event: Event): void {
  event.preventDefault();
  const wanted = decoded((event.currentTarget as HTMLAnchorElement).hash.slice(1));
  const plain = (text = ""): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const target =
    all(document, ".markup [data-anchor]").find(({ dataset }) => dataset.anchor === wanted) ??
    all(document, ".markup [data-level]").find(({ textContent }) => plain(textContent) === plain(wanted));
  if (!target) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

function aim(link: HTMLAnchorElement): void {
  const address = link.getAttribute("href") ?? "";
  if (address.startsWith("#")) link.addEventListener("click", goToAnchor);
  else Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
}

/** The page has its own first heading, so each is one level lower. */
function lower(heading: HTMLElement): void {
  const level = Number(heading.localName[1]);
  const lowered = document.createElement(`h${Math.min(6, level + 1)}`);
  for (const { name, value } of heading.attributes) lowered.setAttribute(name, value);
  lowered.dataset.level = String(level);
  lowered.append(...heading.childNodes);
  heading.replaceWith(lowered);
}

export function sanitized(html: string, given: Pictures): DocumentFragment {
  const pictures = new Map(given);
  const root = document.createDocumentFragment();
  const clean = DOMPurify.sanitize(translated(html, pictures), {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    ALLOWED_URI_REGEXP: /^(https?:\/\/|mailto:|#)/i,
    ADD_URI_SAFE_ATTR: ALLOWED_ATTR.filter((name) => name !== "href"),
    RETURN_DOM_FRAGMENT: true,
  });
  if (clean) root.append(clean);
  all(root, "h1, h2, h3, h4, h5, h6").forEach(lower);
  // A screen reader takes an empty corner of a table for a header that lacks its name.
  for (const corner of all(root, "th:empty:not([colspan], [rowspan])"))
    corner.replaceWith(document.createElement("td"));
  for (const element of all(root, "[data-style]")) applyStyle(element, element.dataset.style ?? "");
  for (const image of all<HTMLImageElement>(root, "img")) placePicture(image, pictures);
  all<HTMLAnchorElement>(root, "a[href]").forEach(aim);
  return root;
}
