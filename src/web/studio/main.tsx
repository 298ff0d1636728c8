import { render } from 'preact';
import '../ui/kit.css';
import './studio.css';
import { App } from './app.tsx';
import { watchForToken } from './common/operator.tsx';

watchForToken();
render(<App />, document.getElementById('app')!);
