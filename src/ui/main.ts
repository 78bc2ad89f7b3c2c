import { mount } from 'svelte';
import { register } from '../hosting/site/register.ts';
import App from './App.svelte';
import { Session } from './session/session.ts';
import './style.css';

const props = { session: new Session() };
void register().then(() => mount(App, { target: document.getElementById('app')!, props }));
