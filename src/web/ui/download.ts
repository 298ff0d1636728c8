import { toast } from './toast.tsx';

export function download(fileName: string, contents: BlobPart): void {
  // Given any other type, a browser may add that type's extension to the name.
  const type = 'application/octet-stream';
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Copies to the clipboard and says whether that worked. */
export async function copyText(text: string): Promise<boolean> {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyBySelection(text);
  }
  if (copied) toast('Copied.', 'good');
  else toast('The browser would not copy. Select the text and copy it yourself.', 'bad');
  return copied;
}

/** Plain HTTP under a host name has no `navigator.clipboard`. */
function copyBySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const area = Object.assign(document.createElement('textarea'), { value: text, className: 'sr-only' });
  (focused?.closest('dialog') ?? document.body).append(area);
  area.select();
  const copied = document.execCommand('copy');
  area.remove();
  focused?.focus();
  return copied;
}
