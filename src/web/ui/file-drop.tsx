import { useEffect, useRef, useState } from 'preact/hooks';
import { classes } from './classes.ts';
import { Icon } from './icon.tsx';

interface Props {
  label: string;
  /** Shown over the page while files are dragged across it. */
  invitation: string;
  onFiles(files: File[]): void;
}

/** A button that chooses files. While it is shown, files may also be dropped anywhere on the page. */
export function FileDrop({ label, invitation, onFiles }: Props) {
  const [isOver, setOver] = useState(false);
  const take = useRef(onFiles);
  take.current = onFiles;
  useEffect(() => {
    const listening = new AbortController();
    let depth = 0;
    const on = (
      type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
      act: (data: DataTransfer) => unknown,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act(event.dataTransfer);
        setOver(depth > 0);
      };
      document.addEventListener(type, listener, { signal: listening.signal });
    };
    on('dragenter', () => depth++);
    on('dragleave', () => depth--);
    on('dragover', (data) => (data.dropEffect = 'copy'));
    on('drop', async (data) => {
      depth = 0;
      take.current(await filesIn(data));
    });
    return () => listening.abort();
  }, []);

  return (
    <>
      <FileButton label={label} multiple onFiles={onFiles} />
      {isOver && <p class="drop-veil">{invitation}</p>}
    </>
  );
}

interface ButtonProps extends Omit<Props, 'invitation'> {
  compact?: boolean;
  multiple?: boolean;
}

export function FileButton({ label, compact, multiple = false, onFiles }: ButtonProps) {
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = [...input.files!];
    // Otherwise the same file, edited, could not be chosen again.
    input.value = '';
    if (files.length > 0) onFiles(files);
  };
  return (
    <label class={classes('button file-button', compact && 'compact')}>
      <input class="sr-only" type="file" multiple={multiple} onChange={choose} />
      <Icon name="files" />
      {label}
    </label>
  );
}

/** A reader gives a hundred at a time. */
async function entriesOf(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  const some = await new Promise<FileSystemEntry[]>((resolve) =>
    reader.readEntries(resolve, () => resolve([])),
  );
  return some.length > 0 ? [...some, ...(await entriesOf(reader))] : [];
}

/** A dropped folder stands for the files directly in it. */
async function filesIn(data: DataTransfer): Promise<File[]> {
  const dropped = [...data.items].filter(({ kind }) => kind === 'file');
  const found = dropped.map(async (item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return [item.getAsFile()!];
    const entries = await entriesOf((entry as FileSystemDirectoryEntry).createReader());
    const files = entries.filter(
      ({ isFile, name }) => isFile && /^[^.~].*\.(?:[ct]sv|xlsx?|jsonl?|ya?ml)$/i.test(name),
    );
    return Promise.all(
      files.map((file) => new Promise<File>((resolve) => (file as FileSystemFileEntry).file(resolve))),
    );
  });
  return (await Promise.all(found)).flat();
}
