// All that runs a cart, or reads a stranger's archive, does so here, where it cannot hang the page.
import { type Core, DATA_FOLDER, type Turn } from "../../shared/core";
import { serve } from "../../shared/serve";
import { type Changes, type Files, under } from "../project";
import { unzip } from "../transfer/unzip";
import type { CallName, Given, Question } from "./calls";
import { Engine } from "./engine";

function makeCalls(core: Core) {
  const engine = new Engine(core);
  const ask = ([name, ...given]: Question): unknown =>
    engine.ask(name, ...(given as Given<CallName>));
  return {
    ask,
    unzip,
    apply: (changes: Changes) => engine.apply(changes),
    /** Asks some questions about these files, and gives the last answer and the files written. */
    job(files: Files, questions: Question[]) {
      engine.reset(files);
      return { answer: questions.map(ask).at(-1), written: engine.written().files };
    },
    open(files: Files, saves: Files, main: string, hasTools: boolean) {
      engine.reset(new Map([...files, ...under(`${DATA_FOLDER}/`, saves)]));
      engine.ask("play_open", core.keep(main), hasTools);
    },
    turn(turn: Turn) {
      core.turn(turn);
      return { status: engine.ask("play_status"), saves: engine.written().saves };
    },
  };
}

export type WorkerCalls = ReturnType<typeof makeCalls>;

serve(makeCalls);
