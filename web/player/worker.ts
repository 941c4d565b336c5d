import { DATA_FOLDER, type Bytes, type Core, type Turn } from "../shared/core";
import { serve } from "../shared/serve";

/** Saved files, by their paths within the data folder. */
export type Saved = Map<string, Bytes>;

/** The other files that a cart writes are logs and captures, which it cannot read back. */
const SAVED_FILE = /^games\/[^/]+\/(cartdata|cstore)\//;

function makeCalls(core: Core) {
  let stamp = 0;
  return {
    open(bundle: Bytes, saved: Saved): boolean {
      for (const [path, bytes] of saved) core.writeFile(`${DATA_FOLDER}/${path}`, bytes);
      stamp = core.filesSince(0, () => undefined);
      return core.call("web_open_game", core.keep(bundle), bundle.length, undefined) !== 0;
    },
    turn(turn: Turn): { goesOn: boolean; changed: Saved } {
      const goesOn = core.turn(turn);
      const changed: Saved = new Map();
      stamp = core.filesSince(stamp, (whole, bytes) => {
        const path = whole.slice(DATA_FOLDER.length + 1);
        if (whole.startsWith(DATA_FOLDER) && SAVED_FILE.test(path))
          changed.set(path, bytes.slice());
      });
      return { goesOn, changed };
    },
  };
}

export type PlayerCalls = ReturnType<typeof makeCalls>;

serve(makeCalls);
