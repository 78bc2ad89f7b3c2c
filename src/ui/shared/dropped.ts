// The files of a drop or a picker, with folders opened.

import { isClutter } from '../../core/documents/types.ts';

export interface Picked {
  /** Its path within what was dropped. */
  name: string;
  file: Blob;
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const all: FileSystemEntry[] = [];
  // It gives a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return all.filter(({ name }) => !isClutter(name));
    all.push(...some);
  }
}

async function filesIn(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isDirectory)
    return (
      await Promise.all((await childrenOf(entry as FileSystemDirectoryEntry)).map(filesIn))
    ).flat();
  // One that cannot be opened is then reported as empty, and the others still come.
  const file = await new Promise<Blob>((resolve) =>
    (entry as FileSystemFileEntry).file(resolve, () => resolve(new Blob())),
  );
  return [{ name: entry.fullPath.slice(1), file }];
}

function inOrder(picked: Picked[]): Picked[] {
  return picked.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

/** It must be called during the event, after which the browser forgets the items. */
export async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [{ name: file.name, file }] : [];
  });
  return inOrder((await Promise.all(found)).flat());
}

export function picked(files: readonly File[]): Picked[] {
  const wanted = files.filter(
    ({ webkitRelativePath }) => !webkitRelativePath.split('/').slice(1).some(isClutter),
  );
  return inOrder(wanted.map((file) => ({ name: file.webkitRelativePath || file.name, file })));
}
