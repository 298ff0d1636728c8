import { render } from 'preact';

render(<h1>cardmill</h1>, document.getElementById('app')!);
