import { render } from 'preact';
import '../ui/kit.css';
import { Overlays } from '../ui/overlays.tsx';
import { App } from './shell/app.tsx';

render(
  <>
    <App />
    <Overlays />
  </>,
  document.getElementById('app')!,
);
