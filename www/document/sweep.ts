import { promisifyRequest } from "idb-keyval";
import { database } from "./attachments";
import { storedTexts } from "./storage";

/** Deletes the data and the results that no saved document mentions, in whichever version of the format. */
export const sweepAttachments = (): Promise<void> =>
  database("readwrite", (store) => {
    const keys = store.getAllKeys();
    keys.onsuccess = () => {
      const texts = [...storedTexts().values()];
      for (const key of keys.result)
        if (!texts.some((text) => text.includes(JSON.stringify(key)))) store.delete(key);
    };
    return promisifyRequest(store.transaction);
  });
