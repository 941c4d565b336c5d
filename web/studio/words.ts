// Every word that the studio shows passes through t(), so that it can be translated.

let translate = (english: string): string => english;

/** Call it before anything is shown. */
export function setTranslator(translator: (english: string) => string): void {
  translate = translator;
}

/** Takes a whole English sentence. Values fill each %s or %d in turn, or by number as in %2$s. */
export function t(english: string, ...values: (string | number)[]): string {
  let next = 0;
  return translate(english).replace(/%(?:(\d)\$)?[sd]/g, (_, number?: string) =>
    String(values[number ? Number(number) - 1 : next++] ?? ""),
  );
}

/** Something that cannot be done, with a message for the user. */
export class Refusal extends Error {}
