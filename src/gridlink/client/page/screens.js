// All that the first board can do without. The site keeps it in a file of its own.

import { language } from "../common/language.js";
import { inChinese } from "../common/refusals-zh.js";
import { explain } from "./api.js";
import { syncClasses } from "./classes/opening.js";
import { drawClasses } from "./classes/routes.js";
import { kit } from "./faces.js";
import { offerMerge } from "./pages/settings.js";
import { drawPaper } from "./paper/page.js";
import { BoardView } from "./play/board.js";
import { roomIn } from "./play/geometry.js";
import { copyable } from "./share.js";
import { addTexts } from "./texts/index.js";
import { texts as en } from "./texts/rest-en.js";
import { texts as zh } from "./texts/rest-zh.js";
import { texts as teachingEn } from "./texts/teaching-en.js";
import { texts as teachingZh } from "./texts/teaching-zh.js";

addTexts("en", { ...en, ...teachingEn });
addTexts("zh", { ...zh, ...teachingZh, refusals: inChinese });

const teachingKit = { ...kit, BoardView, copyable, explain, language, offerMerge, roomIn };
syncClasses(kit);

export const classes = (page) => drawClasses(teachingKit, page);
export const paper = (page) => drawPaper(teachingKit, page);

export { drawHome } from "./course/home.js";
export { draw as chart } from "./pages/chart.js";
export { draw as decks } from "./pages/decks.js";
export { draw as progress } from "./pages/progress.js";
export { learnerName, openLearners, openSettings } from "./pages/settings.js";
export { openStudy } from "./pages/study.js";
export { summaryElement } from "./play/summary.js";
export { shareBoard } from "./share.js";
export { trailBoard } from "./trail/board.js";
