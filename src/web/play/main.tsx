import { render } from 'preact';
import '../ui/kit.css';

render(<h1>cardmill</h1>, document.getElementById('app')!);
