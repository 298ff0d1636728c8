/** The licences of the icons and fonts ask for this on every page that shows them. */
export function Credits() {
  return (
    <p class="muted small">
      Icons by Lorc, Delapouite and the other artists of{' '}
      <a href="https://game-icons.net" rel="noreferrer">
        game-icons.net
      </a>{' '}
      (
      <a href="https://creativecommons.org/licenses/by/3.0/" rel="noreferrer">
        CC BY 3.0
      </a>
      ), recoloured. Set in Grenze and Signika (SIL Open Font License 1.1).{' '}
      <a href="/licenses.txt">All licences</a>.
    </p>
  );
}
