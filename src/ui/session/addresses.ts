// Where the site keeps its data. Absolute, because workers resolve addresses from their own folder.

export const SITE_FOLDER = new URL('.', document.baseURI).href;
export const INDEX_FOLDER = new URL('index', document.baseURI).href;
export const SET_FOLDER = new URL('sets/', document.baseURI).href;
export const MODEL_FOLDER = new URL('models/', document.baseURI).href;
export const RECORDING_FOLDER = new URL('recordings/', document.baseURI).href;
export const STUDY_FILE = new URL('study/runs.jsonl.gz', document.baseURI).href;
export const EARLIER_STUDY_FILE = new URL('study/runs-v1.jsonl.gz', document.baseURI).href;
