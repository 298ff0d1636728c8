import { render } from 'preact';
import { config } from 'zod';
import '../ui/kit.css';
import '../ui/layout.css';
import './draft.css';
import { App } from './app.tsx';

// The page's content security policy forbids the `eval` that zod would otherwise try.
config({ jitless: true });

render(<App />, document.getElementById('app')!);
