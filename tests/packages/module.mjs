// `module.mjs TEMPTER_JS` reads a JSON list of calls, each a function's name and its arguments. It prints what each gives or throws.
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const tempter = await (await import(pathToFileURL(process.argv[2]))).load();
const results = (await json(process.stdin)).map(([name, ...given]) => {
  try {
    return tempter[name](...given);
  } catch (error) {
    return { refused: error.message };
  }
});
console.log(JSON.stringify(results));
