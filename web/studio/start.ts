// The studio's own code travels deflated, which saves a tenth of the page.
import { unpack } from "../shared/packed";

async function start(): Promise<void> {
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(await unpack("code"));
  document.head.append(script);
}

addEventListener("DOMContentLoaded", () => void start());
