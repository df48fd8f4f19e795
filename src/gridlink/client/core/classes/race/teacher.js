// A race on the teacher's screen.

import { drawnInvite } from "../invites.js";
import { findingsOf } from "../report.js";
import { Live } from "./live.js";

/** @import { TeacherRace, TeacherRaceView } from "../classes.js" */
/** @import { Context } from "../types.js" */

const MIX_UPS_ON_SCREEN = 8;

/**
 * @param {Context} context
 * @param {string} classId
 * @param {string} [race]
 * @returns {TeacherRace}
 */
export function teacherRace(context, classId, race) {
  const { session, call } = context;
  /** @type {Live<TeacherRaceView>} */
  const live = new Live(context, (shared, answer) => {
    const [tally] = answer?.subjects ?? [];
    const found = tally && findingsOf(session.host.content, session.state.options.romanisation, tally);
    const { ranking } = shared;
    return {
      ...shared,
      invite: answer && drawnInvite(answer.invite),
      isOpen: Boolean(answer?.isOpen),
      isEveryoneDone:
        ranking.length > 0 && ranking.every(({ status }) => ["finished", "void"].includes(status)),
      mixUps: found?.mixUps.slice(0, MIX_UPS_ON_SCREEN) ?? [],
      weakest: found?.chart.weakest ?? null,
    };
  });
  live.follow((seen) => call([classId, "screen"], undefined, { race, seen }));
  /** @param {string} action */
  const order = async (action) => void (await call([classId, "races", live.view.id || "none", action], {}));
  return live.handle({ start: () => order("start"), end: () => order("end") });
}
