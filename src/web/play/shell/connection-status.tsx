import { connection } from '../state/connection.ts';

const WORDS = { connecting: 'Connecting…', online: 'Online', offline: 'Reconnecting…' };

export function ConnectionStatus() {
  return (
    <p class={`connection ${connection.value}`}>
      <span>{WORDS[connection.value]}</span>
    </p>
  );
}
