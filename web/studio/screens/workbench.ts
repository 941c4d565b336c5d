// Where a cart is made: its code beside the running game, the tools, and the editors.
import {
  AudioWaveform,
  BookOpen,
  Bug,
  Code,
  Gauge,
  Map as MapIcon,
  Music,
  Paintbrush,
  Terminal,
  TriangleAlert,
} from "lucide";
import { ArtPane } from "../art/art_pane";
import { CodePane } from "../code/code_pane";
import { Problems } from "../code/problems";
import { referenceTool } from "../code/reference";
import type { Sources } from "../code/sources";
import { Breakpoints } from "../game/breakpoints";
import { DebuggerTool, Move } from "../game/debugger";
import { ProfilerTool } from "../game/profiler";
import { GamePane } from "../game/game_pane";
import { promptTool } from "../game/prompt";
import { TimeControls } from "../game/time_controls";
import { Signal, whenQuiet } from "../signal";
import { annotate } from "../storage/library";
import { Tabs, h } from "../ui/dom";
import { Drawer } from "../ui/drawer";
import { toast } from "../ui/popups";
import { t } from "../words";

const CODE = -1;
/** How long typing must pause before the code is checked and the game reloads. */
const PAUSE_MILLISECONDS = 500;
/** The frames at which the project's picture is taken, for a short visit and a longer one. */
const PICTURE_FRAMES = [5, 45];

export class Workbench {
  readonly element: HTMLElement;
  /** For the bar at the top. */
  readonly tabs: Tabs<number>;
  readonly code: CodePane;
  readonly play: GamePane;
  readonly art: ArtPane;
  /** Told when the cart has changed and the typing has paused. */
  readonly settled = new Signal();
  private readonly time: TimeControls;
  private readonly problems: Problems;
  private readonly debug: DebuggerTool;
  private readonly drawer: Drawer;
  private readonly stale = h(
    "p.stale",
    { hidden: true },
    t("This is your last code without errors."),
  );
  private tab = CODE;
  private lastEditor = 0;
  private edits = 0;
  private pictureFrames: number[] = [];

  constructor(
    readonly sources: Sources,
    private readonly until: AbortSignal,
  ) {
    const { project } = sources;
    const cart = () => ({
      files: project.files,
      main: sources.main,
      owner: project.id,
      hasTools: true,
    });
    const captions: [string, string] = [
      t("Arrows, Z and X play. Esc goes to the code."),
      t("Click the game to play, or press Ctrl+Enter."),
    ];
    this.play = new GamePane(cart, captions, until);
    const breakpoints = new Breakpoints(sources);
    this.code = new CodePane(sources, (path) => breakpoints.extension(path), until);
    this.debug = new DebuggerTool(this.play, this.code, breakpoints);
    this.art = new ArtPane(sources, until);
    this.time = new TimeControls(this.play);
    this.problems = new Problems(this.code);
    this.drawer = this.makeDrawer();
    this.tabs = this.makeTabs();
    this.play.element.append(this.time.element);
    this.play.element.querySelector(".screen")?.append(this.stale);
    const desk = h("div.desk", {}, this.code.element, this.drawer.element);
    this.element = h("main.workbench", {}, desk, this.play.element, this.art.element);
    this.connect();
    void this.review().then(() => this.play.game.load());
  }

  /** On a tablet, that would cover the screen with a keyboard before anything is read. */
  focusCode(): void {
    if (matchMedia("(pointer: fine)").matches || !navigator.maxTouchPoints) this.code.view.focus();
  }

  showTab(tab: number): void {
    const wasCode = this.tab === CODE;
    this.tab = tab;
    this.tabs.mark(tab);
    this.element.classList.toggle("shows-art", tab !== CODE);
    this.play.game.isHidden = tab !== CODE;
    if (tab === CODE) return this.art.hide();
    this.art.show((this.lastEditor = tab));
    if (wasCode)
      void this.play.game
        .ask("play_walls")
        .then((walls) => walls && this.art.setWalls(walls.bytes));
  }

  private makeTabs(): Tabs<number> {
    const choose = (tab: number) => {
      this.showTab(tab);
      if (tab === CODE) this.focusCode();
      else this.art.surface.focus();
    };
    const tabs = new Tabs(t("Editors"), choose, [
      { key: CODE, label: t("Code"), icon: Code },
      { key: 0, label: t("Sprites"), icon: Paintbrush },
      { key: 1, label: t("Map"), icon: MapIcon },
      { key: 2, label: t("Sound"), icon: AudioWaveform },
      { key: 3, label: t("Music"), icon: Music },
    ]);
    tabs.mark(CODE);
    this.art.switched.listen((tab) => tab !== this.tab && tabs.mark((this.tab = tab)));
    return tabs;
  }

  private makeDrawer(): Drawer {
    const prompt = promptTool(this.play.game);
    const profiler = new ProfilerTool(this.play.game);
    const drawer = new Drawer([
      {
        key: "problems",
        label: t("Problems"),
        icon: TriangleAlert,
        content: () => this.problems.element,
      },
      { key: "prompt", label: t("Prompt"), icon: Terminal, content: () => prompt },
      {
        key: "debugger",
        label: t("Debugger"),
        icon: Bug,
        content: () => this.debug.element,
        switched: (isOpen) => (this.debug.isOpen = isOpen),
      },
      {
        key: "profiler",
        label: t("Profiler"),
        icon: Gauge,
        content: () => profiler.element,
        switched: (isOpen) => profiler.switch(isOpen),
      },
      {
        key: "reference",
        label: t("Reference"),
        icon: BookOpen,
        content: () => referenceTool(this.sources.isPico8),
      },
    ]);
    drawer.tabs.buttons.get("problems")?.append(this.problems.count);
    return drawer;
  }

  private connect(): void {
    const { play, until } = this;
    const reload = whenQuiet(PAUSE_MILLISECONDS, () => void this.reload(), until);
    this.sources.project.changed.listen(({ changes }) => {
      if (
        changes.size > 0 &&
        ![...changes.keys()].some((path) => path.startsWith(this.sources.folder))
      )
        return;
      this.edits++;
      reload();
    }, until);
    play.nameOf = (path) => this.sources.nameOf(path);
    play.showPlace = (message) => this.problems.goTo(message);
    play.game.loaded.listen(() => {
      this.stale.hidden = true;
      this.pictureFrames = [...PICTURE_FRAMES];
      this.problems.beginRun();
    });
    let wasStopped = false;
    play.game.changed.listen((status) => {
      if (status.isStopped && !wasStopped) this.drawer.open("debugger");
      wasStopped = status.isStopped;
      this.problems.follow(status);
      if (!status.error && status.frame >= (this.pictureFrames[0] ?? Infinity))
        void this.takePicture();
    });
    addEventListener("keydown", (event) => this.onKey(event), { signal: until, capture: true });
  }

  /** The keys are those of the desktop's window, as far as a browser can spare them. */
  private onKey(event: KeyboardEvent): void {
    if (document.querySelector("dialog[open]")) return;
    const { game, stage } = this.play;
    const run = () => {
      this.showTab(CODE);
      return this.play.restart();
    };
    const save = () =>
      toast(t("There is no need to save: Kabe saves every change as you make it."));
    const anywhere = { "Ctrl+Enter": run, "Ctrl+r": run, "Ctrl+s": save, F2: run };
    const besideCode = {
      F2: () => this.tabs.buttons.get(this.lastEditor)?.click(),
      F3: () => this.time.overlay.click(),
      F7: () => this.time.seek((game.status?.frame ?? 0) - 1),
      F8: () => this.time.togglePause(),
      F9: () => game.ask("play_step"),
      F10: () => this.debug.move(Move.Over),
      "Ctrl+F10": () => this.debug.move(Move.Into),
      "Shift+F10": () => this.debug.move(Move.Out),
      ...(event.target === stage && { Escape: () => this.code.view.focus() }),
    };
    const actions: Record<string, (() => unknown) | undefined> = {
      ...anywhere,
      ...(this.tab === CODE && besideCode),
    };
    const held = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "");
    const action = event.altKey ? undefined : actions[held + event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /** Gives whether the code has no errors, or nothing if it has changed meanwhile. */
  private async review(): Promise<boolean | undefined> {
    const { edits } = this;
    const notes = await this.sources.review().catch(() => []);
    if (edits !== this.edits || this.until.aborted) return undefined;
    this.problems.setReview(notes);
    return notes.every(({ message }) => message.severity !== "error");
  }

  /** Half-typed code does not stop a game that is running. */
  private async reload(): Promise<void> {
    const { game } = this.play;
    this.sources.findDialect();
    this.code.matchDialect();
    const isSound = await this.review();
    if (isSound === undefined) return;
    this.settled.tell();
    if (isSound || game.status?.error) await game.load(this.time.replayed);
    else this.stale.hidden = false;
  }

  private async takePicture(): Promise<void> {
    this.pictureFrames.shift();
    const shot = await this.play.game.ask("play_capture", false, 4);
    if (shot) await annotate(this.sources.project.id, { picture: shot.bytes });
  }
}
