import type { ButtonHTMLAttributes } from 'preact';
import { classes } from './classes.ts';

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'class' | 'size'> {
  kind?: 'primary' | 'danger' | 'quiet';
  size?: 'compact' | 'large';
  class?: string;
}

export function Button({ kind, size, class: extra, ...rest }: Props) {
  return <button type="button" class={classes('button', kind, size, extra)} {...rest} />;
}
