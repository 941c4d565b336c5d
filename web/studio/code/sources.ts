// A cart's code, as the engine reads it from the project's files and writes it back.
import type { Given, Message, Range } from "../engine/calls";
import { askHelper, local } from "../engine/engines";
import { isCode, toBytes, toText, within } from "../project";
import type { OpenProject } from "../storage/open_project";

export interface Source {
  text: string;
  /** The number that the text's first line has in its file. */
  firstLine: number;
  error?: Message;
}

/** A stretch of a source's text, counted as CodeMirror counts. */
export interface Place {
  path: string;
  from: number;
  to: number;
}

export interface Note {
  message: Message;
  place?: Place | undefined;
}

export class Sources {
  isPico8 = false;
  private readonly known = new Map<string, Source & { bytes: Uint8Array | undefined }>();

  /** In a course, the cart is the lesson in `folder`. */
  constructor(
    readonly project: OpenProject,
    readonly folder = "",
  ) {
    local.reset(project.files);
    this.findDialect();
  }

  get main(): string {
    return this.folder ? `${this.folder}main.lua` : this.project.description.main;
  }

  /** The main file comes first. */
  get paths(): string[] {
    const all = [...this.project.files.keys()].filter((path) => path.startsWith(this.folder));
    return [this.main, ...all.filter((path) => isCode(path) && path !== this.main).sort()];
  }

  nameOf(path: string): string {
    return path.startsWith(this.folder) ? path.slice(this.folder.length) : path;
  }

  findDialect(): void {
    local.mirror(this.project.files);
    this.isPico8 = local.ask("code_dialect", this.main).isPico8;
  }

  read(path: string): Source {
    const bytes = this.project.files.get(path);
    let source = this.known.get(path);
    if (!source || source.bytes !== bytes) {
      local.mirror(this.project.files);
      source = { ...local.ask("source_read", path, this.isPico8), bytes };
      this.known.set(path, source);
    }
    return source;
  }

  /** Gives why the text cannot be kept, if so. */
  write(path: string, text: string): Message | undefined {
    const { firstLine } = this.read(path);
    local.mirror(this.project.files);
    const { error } = local.ask("source_write", path, text);
    if (error) return error;
    const { files } = local.written();
    this.known.set(path, {
      text,
      firstLine,
      bytes: files.get(path) ?? this.project.files.get(path),
    });
    this.project.change(files);
    return undefined;
  }

  /** The cart as it is now, for the language services. */
  snapshot(): Snapshot {
    return new Snapshot(this.isPico8, new Map(this.paths.map((path) => [path, this.read(path)])));
  }

  async review(): Promise<Note[]> {
    const cart = this.snapshot();
    const own = [...within(this.project.files, this.folder)];
    const files = new Map(own.map(([path, bytes]) => [this.folder + path, bytes]));
    const { answer } = await askHelper(files, ["code_review"], [cart.question]);
    return answer.notes.map(({ message, place }) => ({ message, place: cart.place(place) }));
  }
}

/** The engine counts bytes. Blank lines before each text give its lines their numbers in the file. */
export class Snapshot {
  readonly question: ["code_cart", ...Given<"code_cart">];
  private readonly paths: string[];

  constructor(
    isPico8: boolean,
    private readonly sources: Map<string, Source>,
  ) {
    this.paths = [...sources.keys()];
    const packed = toBytes(this.paths.map((path) => `${path}\0${this.padded(path)}\0`).join(""));
    this.question = ["code_cart", isPico8, packed, packed.length];
  }

  /** Gives the cart to the page's engine, and returns the arguments that name this place in it. */
  cursor(path: string, position: number): [file: number, offset: number] {
    const [name, ...given] = this.question;
    local.ask(name, ...given);
    const before = this.padded(path).slice(0, this.padding(path) + position);
    return [Math.max(this.paths.indexOf(path), 0), toBytes(before).length];
  }

  place({ file, start, end }: Range): Place | undefined {
    const path = this.paths[file];
    if (path === undefined) return undefined;
    const bytes = toBytes(this.padded(path));
    const position = (offset: number) =>
      Math.max(toText(bytes.subarray(0, offset)).length - this.padding(path), 0);
    return { path, from: position(start), to: position(end) };
  }

  private padding(path: string): number {
    return (this.sources.get(path)?.firstLine ?? 1) - 1;
  }

  private padded(path: string): string {
    const text = this.sources.get(path)?.text ?? "";
    return "\n".repeat(this.padding(path)) + text.replaceAll("\0", " ");
  }
}
