// Turns Runs into Reports. It never sees a format or a file, and leaves all formatting of numbers to the renderers.
export { Analyst, type Side } from './analyst';
