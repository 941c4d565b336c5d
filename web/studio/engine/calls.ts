// What each STUDIO_CALL in engine/ports/web/studio*.c takes and gives.

/** A KabeMessage. Parts that do not apply are empty or zero. */
export interface Message {
  severity: "error" | "warning" | "hint";
  file: string;
  line: number;
  text: string;
  fix: string;
  excerpt: string;
  calls: string;
}

/** In bytes of UTF-8. The file is an index into those given to code_cart. */
export interface Range {
  file: number;
  start: number;
  end: number;
}

export interface Help {
  name: Range;
  /** The signature, in three parts round the current parameter. */
  before: string;
  parameter: string;
  after: string;
  summary: string;
  example: string;
}

export interface Demo {
  name: string;
  about: string;
  main: string;
  files: { path: string; bytes: Uint8Array }[];
}

/** One with no signature is the title of those that follow. */
export interface CallDoc {
  signature: string;
  summary: string;
  example: string;
}

export interface PlayStatus {
  frame: number;
  start: number;
  end: number;
  rate: number;
  isPaused: boolean;
  isReplaying: boolean;
  /** By the debugger, in the middle of a frame. */
  isStopped: boolean;
  hasQuit: boolean;
  error?: Message;
  pointed?: { x: number; y: number; column: number; row: number; tile: number; flags: number };
  notices: Message[];
}

export interface ArtStatus {
  tab: number;
  canUndo: boolean;
  canRedo: boolean;
  isAsking: boolean;
}

export interface DebugRow {
  kind: "heading" | "call" | "variable" | "failed" | "more";
  depth: number;
  name: string;
  value: string;
  canUnfold: boolean;
  isUnfolded: boolean;
  hasChanged: boolean;
  isChosen: boolean;
  canRunBack: boolean;
  /** Its place among the watches, or -1. */
  watch: number;
}

export interface DebugView {
  status: string;
  isProblem: boolean;
  file: string;
  line: number;
  rows: DebugRow[];
}

export interface Cost {
  name: string;
  place: string;
  seconds: number;
  share: number;
}

export interface ProfileView {
  functions: Cost[];
  lines: Cost[];
  frames: { update: number; draw: number }[];
}

export interface Lesson {
  /** Of its folder. */
  name: string;
  number: string;
  chapter: string;
  title: string;
  idea: string;
  task: string;
  after: string;
  /** The last is the answer. */
  hints: string[];
  exports: boolean;
  hasPassed: boolean;
}

export type Verdict = "pending" | "passed" | "not-yet" | "broken";

export interface Report {
  verdict: Verdict;
  goals: string[];
  goalsMet: number;
  problem: string;
}

export interface Pupil {
  name: string;
  passed: number;
  stuckAt: number;
  problem: string;
  /** A lesson that is missing is pending. */
  verdicts: Verdict[];
}

export interface EngineCalls {
  forget_files(): object;
  language(tag: string): { code: string; all: { code: string; name: string }[] };
  translate(format: string): { format: string };
  demos(): { demos: Demo[] };
  command(words: string): { status: number };

  source_read(path: string, isPico8: boolean): { text: string; firstLine: number; error?: Message };
  source_write(path: string, code: string): { error?: Message };

  code_line(
    isPico8: boolean,
    state: number,
    line: string,
  ): { state: number; kinds: Uint8Array; opens: boolean; closes: boolean };
  code_cart(isPico8: boolean, packed: Uint8Array, size: number): object;
  code_complete(
    file: number,
    offset: number,
  ): {
    replaced: Range;
    choices: { kind: number; name: string; detail: string; summary: string }[];
  };
  code_help(file: number, offset: number, ofCall: boolean): { help?: Help };
  code_definition(file: number, offset: number): { found?: Range };
  code_dialect(path: string): { isPico8: boolean };
  code_review(): { notes: { place: Range; message: Message }[] };
  code_reference(isPico8: boolean): { calls: CallDoc[] };

  art_open(cart: number): { error?: Message };
  art_enter(walls: Uint8Array): object;
  art_status(): ArtStatus;

  play_open(cart: number, hasTools: boolean): object;
  play_load(replayedFrames: number): object;
  play_pause(isPaused: boolean): object;
  play_step(): object;
  play_seek(frame: number): object;
  play_overlay(isShown: boolean): object;
  play_capture(isClip: boolean, scale: number): { bytes: Uint8Array };
  play_walls(): { bytes: Uint8Array };
  play_status(): PlayStatus;

  prompt_evaluate(code: string): { value: string; error?: Message };
  prompt_complete(line: string): { rest: string; names: string[] };
  debug_breakpoints(packed: string, count: number): object;
  debug_move(move: number): object;
  debug_press(row: number): object;
  debug_enter(line: string): object;
  debug_unwatch(watch: number): object;
  debug_run_back(row: number): object;
  debug_read(): DebugView;
  profile_switch(isOn: boolean): object;
  profile_read(): ProfileView;

  course_is_here(): { isCourse: boolean };
  course_open(passed: number): { lessons: Lesson[]; error?: Message };
  course_export(lesson: number): { error?: Message };
  course_hand_in(pupil: string): { path: string; error?: Message };
  judge_begin(lesson: number): { error?: Message };
  judge_go_on(): Report;
  marking_begin(): { error?: Message };
  marking_add(path: string): object;
  marking_go_on(): { isDone: boolean; share: number; refusals: string; pupils: Pupil[] };
  marking_csv(): { bytes: Uint8Array };
}

export type CallName = keyof EngineCalls;
export type Given<Name extends CallName> = Parameters<EngineCalls[Name]>;
export type Answer<Name extends CallName> = ReturnType<EngineCalls[Name]>;
export type Question = [CallName, ...unknown[]];
