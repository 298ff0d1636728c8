export function Waiting({ error }: { error?: string | undefined }) {
  return (
    <p class={error ? 'notice bad' : 'waiting muted'} role="status">
      {error ?? 'Loading…'}
    </p>
  );
}
