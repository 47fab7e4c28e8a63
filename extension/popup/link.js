/** A link's card, and the reader's way around it. */

import { drawAlternatives, otherReadings } from "./alternatives.js";
import { drawBall, spoken } from "./ball.js";
import { button, html } from "./dom.js";
import { icon } from "./icons.js";
import { drawList, drawSet } from "./set.js";

/** @import { Balls } from "./balls.js" */
/** @import { Card } from "./card.js" */
/** @import { Child } from "./dom.js" */

/**
 * @param {Card} card
 * @param {Balls} balls
 * @param {Link} link
 * @param {(choice: Choice) => void} [correct] Remembers a choice. Without it, one is only shown.
 */
export function drawLink(card, balls, link, correct) {
  const isSet = link.balls.length > 1;
  const isGuess = link.card.doubtful && link.balls.length > 0;
  const others = otherReadings(link, Boolean(correct));
  let offering = link.card.doubtful || !link.balls.length;

  /** @param {Choice} choice */
  function choose(choice) {
    if (correct) {
      correct(choice);
    } else {
      const alternatives = [link, ...link.alternatives].filter((other) => other !== choice);
      drawLink(card, balls, { ...link, ...choice, alternatives });
    }
  }

  function showFirst() {
    const [id] = link.balls;
    if (isSet) {
      const all = button({ "data-key": "all" }, showList, "Ball by ball");
      card.draw({
        label: link.label,
        children: framed([drawSet(balls, link, (id) => showBall(id, showFirst))], all),
      });
    } else if (id) {
      showBall(id);
    } else {
      const words = link.corrected
        ? "This phrase will not be linked."
        : "No ball of this match fits these words.";
      card.draw({
        label: link.label,
        children: [html("p", { class: "body quiet" }, words), alternatives()],
      });
    }
  }

  function showList() {
    const list = drawList(balls, link, (id) => {
      const { scrollTop } = list;
      showBall(id, () => {
        show();
        list.scrollTop = scrollTop;
      });
    });
    const show = () => card.draw({ label: link.label, children: [backTo(showFirst), list] });
    show();
  }

  /**
   * @param {string} id
   * @param {() => void} [back]
   * @param {boolean} steady
   */
  function showBall(id, back, steady = false) {
    const [placed] = balls.find([id]);
    if (!placed) return;
    const parts = drawBall(placed, (next) => showBall(next, back, true), link.balls);
    const children = back
      ? [backTo(back), ...parts]
      : framed(parts, html("span", {}, `Over ${placed.ball.over}`));
    card.draw({ label: spoken(placed.ball), children, steady });
  }

  /** @param {() => void} back */
  function backTo(back) {
    return button({ class: "back", "data-key": "all" }, back, icon("back"), link.label);
  }

  function alternatives() {
    const question = link.balls.length ? "Or did it mean" : "Did it mean";
    return offering && others.length > 0 && drawAlternatives(question, others, choose);
  }

  /**
   * @param {Child[]} parts
   * @param {Child} lead The footer's first item.
   */
  function framed(parts, lead) {
    const toggle = () => {
      offering = !offering;
      showFirst();
    };
    const doubt = button(
      { "data-key": "doubt", "aria-expanded": String(offering) },
      toggle,
      link.corrected ? "Your choice" : "Wrong link?",
    );
    return [
      isGuess &&
        html(
          "p",
          { class: "guess" },
          html("strong", {}, "Best guess"),
          correct && button({}, () => correct(link), "This is right"),
        ),
      ...parts,
      alternatives(),
      html("footer", {}, lead, sourceLink(balls.sheet), !isGuess && others.length > 0 && doubt),
    ];
  }

  showFirst();
}

/** @param {Sheet} sheet */
function sourceLink({ commentary_url: href }) {
  const attributes = { href, target: "_blank", rel: "noopener noreferrer" };
  return href.startsWith("https://") && html("a", attributes, "Full commentary", icon("out"));
}
