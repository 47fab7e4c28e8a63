/** Tells when the reader has finished selecting something. */

// A selection made with keys or touch handles has no end but a pause.
const SETTLE_MS = 250;

export function selectedRange() {
  const selection = getSelection();
  return selection?.rangeCount && !selection.isCollapsed
    ? selection.getRangeAt(0).cloneRange()
    : null;
}

/**
 * @param {(range: Range) => void} onSelect
 * @param {AbortSignal} signal
 */
export function watchSelection(onSelect, signal) {
  const options = { signal, capture: true };
  let dragging = false;
  /** @type {Range | null} */
  let reported = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let settling;

  function report() {
    if (dragging || signal.aborted) return;
    const range = selectedRange();
    if (range && !(reported && isSame(range, reported))) onSelect(range);
    reported = range;
  }

  /** @param {MouseEvent} event */
  function press({ type, button }) {
    if (button !== 0) return;
    dragging = type === "mousedown";
    // A click inside a selection clears it only after the button is up.
    if (!dragging) setTimeout(report);
  }

  function change() {
    if (dragging) reported = null;
    clearTimeout(settling);
    settling = setTimeout(report, SETTLE_MS);
  }

  addEventListener("mousedown", press, options);
  addEventListener("mouseup", press, options);
  addEventListener("dragend", press, options);
  document.addEventListener("selectionchange", change, options);
}

/**
 * @param {Range} one
 * @param {Range} other
 */
function isSame(one, other) {
  return (
    one.startContainer === other.startContainer &&
    one.startOffset === other.startOffset &&
    one.endContainer === other.endContainer &&
    one.endOffset === other.endOffset
  );
}
