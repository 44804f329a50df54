// Importing this ends a Node that the tools do not work in, before they fail obscurely.

/** Vite and others load ES modules with `require`, which Node 21 to 22.11 cannot. package.json says the same. */
export function isSupported(version) {
  const [major, minor] = version.split(".").map(Number);
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22;
}

if (!isSupported(process.versions.node)) {
  console.error(
    `tensorpad: this is Node ${process.versions.node}. Install Node 22.12 or later, or a Node 20 from 20.19 on.`,
  );
  process.exit(1);
}
