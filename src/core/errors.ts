// The one error type that people are meant to read. Anything else that is thrown is a bug.

/**
 * - `input`: bad usage or a bad file; the command line exits with 2.
 * - `context`: a prompt is longer than the model's context.
 * - `download`: model files could not be had.
 * - `device`: the GPU or a worker failed; a smaller model may work.
 * - `model`: a model or server misbehaved.
 */
export type ProblemKind = 'input' | 'context' | 'download' | 'device' | 'model';

/**
 * What a failure shows to be of no use on this device, so that something else can take its place.
 * - `gpu`: WebGPU, whatever the model.
 * - `model`: this model's published files.
 * - `size`: any model as large as this one.
 * - `page`: the page that is open, whose other code the site no longer has.
 */
export type RuledOut = 'gpu' | 'model' | 'size' | 'page';

/** A failure whose message names the cause and what to do next. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly kind: ProblemKind,
    message: string,
    readonly rulesOut?: RuledOut,
  ) {
    super(message);
  }
}

/** The message without its last sentence, the remedy, for when the page has found one itself. */
export function causeOf({ message }: Problem): string {
  return message.replace(/(?<=\.) [A-Z][^.]*\.$/, '');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isProblem(error: unknown, kind: ProblemKind): error is Problem {
  return error instanceof Problem && error.kind === kind;
}

export function missingCode(): Problem {
  return new Problem(
    'download',
    'Part of Citeloop could not be loaded, because the site has been updated or cannot be reached. Reload the page.',
    'page',
  );
}

/** A browser never again tries an import that failed, and each one words that failure differently. */
export function explained(error: unknown): unknown {
  const failedImport = /dynamically imported module|importing a module script|unable to preload/i;
  return !(error instanceof Problem) && failedImport.test(messageOf(error)) ? missingCode() : error;
}
