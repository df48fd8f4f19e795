// When the server is asked, for whom, and what the host is told of it.

import { isString } from "./checks.js";
import { GameError } from "./errors.js";
import { newId } from "./random.js";
import { exchange } from "./sync/exchange.js";
import { hasUnsentPlay, unsentCount } from "./sync/outbox.js";
import { ask, newCode, typedCode } from "./sync/server.js";
import { SLACK } from "./time.js";

/** @import { Session } from "./session.js" */
/** @import { Draft } from "./stored/log.js" */
/** @import { Account } from "./types.js" */

/** @param {Session} session */
export function syncing(session) {
  const { state, time, host } = session;
  /** @type {string | null} the code that the server's cookie was last set to */
  let greeted = null;
  let greetedAt = 0;
  /** @type {Set<string>} the codes whose classes this device has yet to note */
  const withClasses = new Set();
  /** @type {Map<string, Set<string>>} each learner's records that it is no use sending again */
  const hopeless = new Map();
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;

  /** @param {string | null} code */
  async function greet(code) {
    greeted = null;
    const answer = await ask(host, code, "session");
    greeted = isString(answer.code) && typeof answer.now === "number" ? typedCode(answer.code) : null;
    if (!greeted) throw new GameError("unreachable");
    if (answer.hasClasses) withClasses.add(greeted);
    greetedAt = host.clock.now();
    time.correct(answer.now);
    state.linkBase = isString(answer.linkBase) ? answer.linkBase : null;
    return { code: greeted, isKnown: Boolean(answer.known) };
  }

  /** A device's first learner is whoever its cookie says, unless that would mix two histories. */
  async function adoptCookie() {
    const { code, isKnown } = await greet(null);
    await session.enqueue(() =>
      session.changeDevice((device) => {
        const { accounts } = device;
        const first = accounts.find((account) => !account.code);
        const isListed = accounts.some((account) => account.code === code);
        const isAnother = isListed || (isKnown && (first?.id !== session.account.id || state.rounds > 0));
        if (first) Object.assign(first, isAnother ? { code: newCode(host) } : { code, isKnown });
        if (isAnother && !isListed) accounts.push({ id: newId(host), name: "", code, isKnown });
        device.isCookieUnread = false;
      }),
    );
  }

  function isCookieUnread() {
    return session.device.isCookieUnread || session.device.accounts.some((account) => !account.code);
  }

  /** The present learner, once the server's cookie is theirs. Any greeting replaces the cookie. */
  async function identify() {
    if (isCookieUnread()) await adoptCookie();
    const { code, ...account } = session.account;
    if (!code) throw new GameError("no_such_learner");
    // The clock may have been changed since the server told the time.
    if (code !== greeted || Math.abs(host.clock.now() - greetedAt) > SLACK) await greet(code);
    return { ...account, code };
  }

  /**
   * Changes the store of any learner of this device.
   * @param {Account} account
   * @returns {<Result>(work: (draft: Draft) => Promise<Result>) => Promise<Result>}
   */
  function changerFor(account) {
    const store = session.storeOf(account.id);
    return (work) =>
      session.enqueue(async () => {
        if (account.id === session.account.id) {
          const before = state.game;
          const result = await session.change(work);
          if (before && before !== state.game) session.tell("elsewhere");
          return result;
        }
        if (!session.device.accounts.some(({ id }) => id === account.id))
          throw new GameError("no_such_learner");
        return store.change(work);
      });
  }

  /** @param {Account} account */
  function exchangeFor(account) {
    const refused = hopeless.get(account.id) ?? new Set();
    hopeless.set(account.id, refused);
    return exchange(host, time, account, changerFor(account), refused);
  }

  /** @param {Draft} draft */
  async function isOutOfStep(draft) {
    return !draft.root.isFetched || (await hasUnsentPlay(draft)) || (await unsentCount(draft)) > 0;
  }

  async function syncAll() {
    const account = await identify();
    if (withClasses.delete(account.code))
      await changerFor(account)(async ({ root }) => Object.assign(root, { hasClasses: true }));
    if (await exchangeFor(account)) {
      session.tidy();
      session.tell("received");
    }
    await session.classes?.sync(account);
    // On a shared device, the last learner's rounds do not wait for their return.
    for (const other of session.device.accounts) {
      if (other.id === account.id || !other.code) continue;
      if (await session.storeOf(other.id).change(isOutOfStep)) await exchangeFor(other);
      await session.classes?.sync(other);
    }
  }

  async function run() {
    while (isWanted) {
      isWanted = false;
      const { id } = session.account;
      state.sync.status = "syncing";
      session.tell("changed");
      try {
        await syncAll();
        Object.assign(state.sync, { status: "synced", error: null });
      } catch (error) {
        Object.assign(state.sync, { status: "failed", error });
      }
      isWanted ||= id !== session.account.id;
    }
    running = null;
    session.tell("changed");
  }

  return {
    changerFor,
    greet,
    identify,
    isCookieUnread,
    /**
     * Syncs any learner of this device, and throws if that fails.
     * @param {string} id
     */
    async syncLearner(id) {
      await identify();
      const account = session.device.accounts.find((each) => each.id === id);
      if (!account) throw new GameError("no_such_learner");
      await exchangeFor(account);
    },
    async sync() {
      if (!host.transport) return;
      isWanted = true;
      running ??= Promise.resolve().then(run);
      await running;
    },
  };
}
