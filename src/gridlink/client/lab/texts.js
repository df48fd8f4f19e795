import { translator } from "../common/language.js";
import { en } from "./texts-en.js";
import { zh } from "./texts-zh.js";

export const t = translator({ en, zh });
