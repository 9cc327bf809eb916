// The build writes frame.js: the text of src/frame/inside/main.js, bundled.
declare const code: string;
export default code;
