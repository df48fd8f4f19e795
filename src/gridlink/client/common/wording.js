// What the texts of the game and the lab have in common.

export const GRAVITIES = {
  en: {
    none: "None",
    down: "Down",
    up: "Up",
    left: "Left",
    right: "Right",
    apart_vertical: "Apart, up and down",
    apart_horizontal: "Apart, left and right",
    together_vertical: "Together, up and down",
    together_horizontal: "Together, left and right",
    shear_horizontal: "Top goes left, bottom goes right",
    shear_vertical: "Left goes down, right goes up",
    outward: "Outward",
    inward: "Inward",
  },
  zh: {
    none: "无",
    down: "向下",
    up: "向上",
    left: "向左",
    right: "向右",
    apart_vertical: "上下分开",
    apart_horizontal: "左右分开",
    together_vertical: "上下靠拢",
    together_horizontal: "左右靠拢",
    shear_horizontal: "上半向左，下半向右",
    shear_vertical: "左半向下，右半向上",
    outward: "向四周散开",
    inward: "向中心聚拢",
  },
};

/** "1 pair", "2 pairs". */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
