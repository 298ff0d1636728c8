/**
 * Labelled form fields. Put a number field and the button that uses it in one `Form`, with `type="submit"` on the
 * button: the form then can't be sent while the field shows anything but a valid number.
 */
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { parseNumber } from '../../tables/values.ts';
import { Button, Submitting, useBusy } from './button.tsx';
import { classes } from './classes.ts';

interface Labelled {
  label: string;
  /** Keeps the label for screen readers only. */
  bare?: boolean;
  class?: string;
}

function Field({ label, bare, children, ...rest }: Labelled & { children(id: string): ComponentChildren }) {
  const id = useId();
  return (
    <div class={classes('field', rest.class)}>
      <label for={id} class={classes(bare && 'sr-only')}>
        {label}
      </label>
      {children(id)}
    </div>
  );
}

interface TextProps extends Labelled {
  value: string;
  onInput(value: string): void;
  type?: 'search' | 'password';
  placeholder?: string;
  maxLength?: number;
  required?: boolean;
}

export function TextField({ value, onInput, type, placeholder, maxLength, required, ...field }: TextProps) {
  const given = { value, placeholder, maxLength, required, type: (type ?? 'text') as 'text' };
  return (
    <Field {...field}>
      {(id) => (
        <input
          id={id}
          autocomplete="off"
          spellcheck={false}
          {...given}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function SearchField({ label, value, onInput }: Pick<TextProps, 'label' | 'value' | 'onInput'>) {
  return <TextField label={label} placeholder={label} type="search" bare value={value} onInput={onInput} />;
}

interface NumberProps extends Labelled {
  value: number | undefined;
  onInput(value: number): void;
  /** Makes a blank a fair answer. */
  onClear?(): void;
  min: number;
  max: number;
  /** What an arrow key adds. A whole step allows whole numbers only. */
  step?: number;
  placeholder?: string;
}

/** Reports only numbers within its range. Other text stays on screen and blocks the form. It takes a decimal comma. */
export function NumberField({
  value,
  onInput,
  onClear,
  min,
  max,
  step = 1,
  placeholder,
  ...field
}: NumberProps) {
  const input = useRef<HTMLInputElement>(null);
  /** The text in the field, and the value that it left standing. A value from elsewhere replaces the text. */
  const [typed, setTyped] = useState<{ text: string; value: number | undefined }>();
  const isWhole = Number.isInteger(step);
  const read = (text: string) => {
    const number = parseNumber(text, isWhole ? '.' : undefined);
    const fits =
      number !== undefined && number >= min && number <= max && (!isWhole || Number.isInteger(number));
    return fits ? number : undefined;
  };
  const isEditing = input.current === document.activeElement;
  const text = typed && (isEditing || typed.value === value) ? typed.text : String(value ?? '');
  const isBlank = !text.trim();
  const isWrong = isBlank
    ? !onClear && typed !== undefined
    : typed?.text === text && read(text) === undefined;
  const rule = `${isWhole ? 'A whole number' : 'A number'} from ${min} to ${max}`;
  useLayoutEffect(() => input.current!.setCustomValidity(isWrong ? rule : ''));

  /** Typing 120 passes through 12, which must not stand as the value once the text is out of range. */
  const beforeTyping = useRef(value);
  const take = (text: string) => {
    if (!typed) beforeTyping.current = value;
    const next = read(text) ?? (!text.trim() && onClear ? undefined : beforeTyping.current);
    setTyped({ text, value: next });
    if (next === undefined) onClear?.();
    else if (next !== value) onInput(next);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape' && isWrong) {
      event.preventDefault();
      setTyped(undefined);
    }
    const by = { ArrowUp: step, ArrowDown: -step }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = (value ?? 0) + by * (event.shiftKey ? 10 : 1);
    take(String(Number(Math.min(max, Math.max(min, next)).toFixed(4))));
  };
  return (
    <Field {...field} class={classes('number-field', field.class)}>
      {(id) => (
        <>
          <input
            ref={input}
            id={id}
            inputMode={min < 0 ? 'text' : isWhole ? 'numeric' : 'decimal'}
            autocomplete="off"
            placeholder={placeholder}
            value={text}
            aria-invalid={isWrong}
            onInput={(event) => take(event.currentTarget.value)}
            onKeyDown={onKeyDown}
            onBlur={() => setTyped(isWrong ? { text, value } : undefined)}
          />
          {isWrong && (
            <small class="range-hint" role="alert">
              {rule}
            </small>
          )}
        </>
      )}
    </Field>
  );
}

type Option<Value> = Value | readonly [value: Value, label: string];

interface ChoiceProps<Value> extends Labelled {
  value: Value;
  options: readonly Option<Value>[];
  onChange(value: NoInfer<Value>): void;
}

const pairOf = <Value extends string>(option: Option<Value>) =>
  typeof option === 'string' ? ([option, option] as const) : option;

export function SelectField<Value extends string>({
  value,
  options,
  onChange,
  ...field
}: ChoiceProps<Value>) {
  return (
    <Field {...field}>
      {(id) => (
        <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
          {options.map(pairOf).map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A choice that is acted on by a button, since arrow keys change a select at every step. */
export function PickAndAct({
  label,
  action,
  options,
  onPick,
}: {
  label: string;
  action: string;
  options: readonly string[];
  onPick(option: string): void;
}) {
  const [picked, setPicked] = useState('');
  const value = options.includes(picked) ? picked : options[0];
  if (value === undefined) return null;
  return (
    <div class="row">
      <SelectField label={label} bare class="inline" value={value} options={options} onChange={setPicked} />
      <Button size="compact" onClick={() => onPick(value)}>
        {action}
      </Button>
    </div>
  );
}

/** A few choices, all in view. */
export function Segments<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(pairOf).map(([option, text]) => (
        <Button key={option} size="compact" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </Button>
      ))}
    </fieldset>
  );
}

export function CheckField({
  label,
  checked,
  onChange,
}: {
  label: ComponentChildren;
  checked: boolean;
  onChange(checked: boolean): void;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}

interface FormProps {
  /** Not called while a field is invalid. If it returns a promise, the submit button waits for it. */
  onSubmit(): unknown;
  class?: string;
  children: ComponentChildren;
}

export function Form({ onSubmit, children, ...rest }: FormProps) {
  const [busy, run] = useBusy();
  const submit = (event: Event) => {
    event.preventDefault();
    run(onSubmit);
  };
  return (
    <form class={rest.class} onSubmit={submit}>
      <Submitting.Provider value={busy}>{children}</Submitting.Provider>
    </form>
  );
}

/** For a button that isn't a form's own: whether every field within `scope` is valid. It points at one that isn't. */
export function fieldsAreValid(scope: ParentNode = document): boolean {
  return scope.querySelector<HTMLInputElement>('input[aria-invalid="true"]')?.reportValidity() ?? true;
}
