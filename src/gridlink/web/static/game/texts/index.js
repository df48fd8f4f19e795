import { translator } from "../../common/language.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

export const t = translator({ en, zh });
