// A link lists its characters' values in columns. The screens edit them as sides with members.

import controls from "../../generated/pool.json";

/** @import { Values } from "../../core/link.js" */
/** @typedef {{ name: string, skill: any, bonus: any }} Member an empty name is unnamed */
/** @typedef {{ members: Member[], rd: any }} Side */

/** @type {Member} */
export const NEWCOMER = { name: "", skill: controls.newcomerSkill, bonus: 0 };

/**
 * A bad link's lists may differ in length. Every entry gets a member, so that none is lost.
 * @param {Values} values
 * @returns {Member[]}
 */
export function membersOf({ names, skills, bonuses }) {
  const length = Math.max(...[names, skills, bonuses].map((list) => list?.length ?? 0));
  return Array.from({ length }, (_, index) => {
    const name = names?.[index] ?? "";
    const isStandIn = Object.values(controls.standIns).some(
      (word) => name === `${word} ${index + 1}`,
    );
    return {
      name: isStandIn ? "" : name,
      skill: skills?.[index] ?? NEWCOMER.skill,
      bonus: bonuses?.[index] ?? 0,
    };
  });
}

/**
 * @param {Member[]} members
 * @param {string} standIn what the unnamed are called, before their number
 * @returns {Values}
 */
export function valuesOfMembers(members, standIn = controls.standIns.member) {
  const names = members.map(({ name }, index) => name || `${standIn} ${index + 1}`);
  return {
    names: members.some(({ name }) => name) ? names : null,
    skills: members.map(({ skill }) => skill),
    bonuses: members.map(({ bonus }) => bonus),
  };
}

/**
 * @param {Values} values
 * @returns {Side[]}
 */
export function sidesOf(values) {
  const left = membersOf(values);
  /** @type {Side[]} */
  const sides = [];
  while (left.length) {
    const size = Math.max(1, Number(values.teams?.[sides.length]) || 1);
    sides.push({
      members: left.splice(0, size),
      rd: values.rds?.[sides.length] ?? controls.usualRd,
    });
  }
  return sides;
}

/** @type {(sides: Side[]) => boolean} */
export const hasTeams = (sides) => sides.some(({ members }) => members.length > 1);

/** @type {(sides: Side[]) => string} */
export const standInFor = (sides) => controls.standIns[hasTeams(sides) ? "member" : "side"];

/**
 * @param {Side[]} sides
 * @returns {Values}
 */
export function valuesOfSides(sides) {
  return {
    ...valuesOfMembers(
      sides.flatMap(({ members }) => members),
      standInFor(sides),
    ),
    rds: sides.map(({ rd }) => rd),
    ...(hasTeams(sides)
      ? { teams: sides.map(({ members }) => members.length) }
      : { teams: null, kind: null, penalty: null }),
  };
}
