// A double click is one act. Its second half would land on whatever the first put in that place.

import { around } from "./dom.js";

/** A touch screen may report a double tap as two first clicks. */
const DOUBLE_TAP = { ms: 400, px: 16 };

/** @type {{ button: HTMLElement | null, event?: MouseEvent }} */
let last = { button: null };

/** @param {MouseEvent} event */
export function dropSecondClick(event) {
  const [before, button] = [last, around(event.target, "button")];
  last = { button: button ?? (event.detail > 1 ? before.button : null), event };
  if (!before.button || !before.event || !event.detail) return;
  const isTap = "pointerType" in event && event.pointerType === "touch";
  const isQuick = event.timeStamp - before.event.timeStamp < DOUBLE_TAP.ms;
  const isNear = Math.hypot(event.clientX - before.event.clientX, event.clientY - before.event.clientY) < DOUBLE_TAP.px;
  const isRepeat = button === before.button && button.matches("[data-repeats], [data-step], [data-kind]");
  if ((event.detail > 1 || (isTap && isQuick && isNear)) && !isRepeat) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
