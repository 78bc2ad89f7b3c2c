import { mount } from 'svelte';
import { register } from '../hosting/site/register.ts';
import App from './App.svelte';
import './style.css';

void register().then(() => mount(App, { target: document.getElementById('app')! }));
