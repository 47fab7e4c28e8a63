/** A link's card, and the reader's way around it. */

import { drawAlternatives, otherReadings } from "./alternatives.js";
import { drawBall, spoken } from "./ball.js";
import { button, html } from "./dom.js";
import { icon } from "./icons.js";
import { drawList, drawSet } from "./set.js";

/** @import { Balls } from "./balls.js" */
/** @import { Card } from "./card.js" */
/** @import { Child } from "./dom.js" */

export class LinkCard {
  #card;
  #balls;
  #link;
  #correct;
  /** Whether the other readings are on show. */
  #offering;

  /**
   * @param {Card} card
   * @param {Balls} balls
   * @param {Link} link
   * @param {(choice: Choice) => void} [correct] Remembers a choice. Without it, one is only shown.
   */
  constructor(card, balls, link, correct) {
    this.#card = card;
    this.#balls = balls;
    this.#link = link;
    this.#correct = correct;
    this.#offering = link.card.doubtful || link.kind === "none";
  }

  show() {
    const { label, balls, corrected } = this.#link;
    if (balls.length > 1) {
      const set = drawSet(this.#balls, this.#link, (id) => this.#showBall(id, () => this.show()));
      const all = button({ "data-key": "all" }, () => this.#showList(), "Ball by ball");
      this.#card.draw({ label, children: this.#framed([set], all) });
    } else if (balls[0]) {
      this.#showBall(balls[0]);
    } else {
      const words = corrected
        ? "This phrase will not be linked."
        : "No ball of this match fits these words.";
      const children = [
        html("p", { class: "body quiet" }, words),
        this.#alternatives("Did it mean"),
      ];
      this.#card.draw({ label, children });
    }
  }

  #showList() {
    const list = drawList(this.#balls, this.#link, (id) => {
      const { scrollTop } = list;
      this.#showBall(id, () => {
        this.#card.draw(content);
        list.scrollTop = scrollTop;
      });
    });
    const content = { label: this.#link.label, children: [this.#backTo(() => this.show()), list] };
    this.#card.draw(content);
  }

  /**
   * @param {string} id
   * @param {() => void} [back] To the set that it was opened from.
   * @param {boolean} steady
   */
  #showBall(id, back, steady = false) {
    const [placed] = this.#balls.find([id]);
    if (!placed) return;
    const { ball } = placed;
    const linked = this.#link.balls;
    const parts = drawBall(placed, (next) => this.#showBall(next, back, true), linked);
    const children = back
      ? [this.#backTo(back), ...parts]
      : this.#framed(parts, html("span", {}, `Over ${ball.over}`), id === linked[0] ? null : ball);
    this.#card.draw({ label: spoken(ball), children, steady });
  }

  /** @param {() => void} back */
  #backTo(back) {
    return button({ class: "back", "data-key": "all" }, back, icon("back"), this.#link.label);
  }

  /**
   * @param {Child[]} parts
   * @param {Child} lead The footer's first item.
   * @param {Ball | null} strayed The ball on show, if the reader has stepped off the linked one.
   */
  #framed(parts, lead, strayed = null) {
    const link = this.#link;
    const correct = this.#correct;
    const confirm = correct && !strayed && button({}, () => correct(link), "This is right");
    return [
      link.card.doubtful &&
        html("p", { class: "guess" }, html("strong", {}, "Best guess"), confirm),
      ...parts,
      this.#alternatives("Or did it mean"),
      html(
        "div",
        { class: "footer" },
        lead,
        sourceLink(this.#balls.sheet),
        strayed ? this.#adopt(strayed) : this.#doubt(),
      ),
    ];
  }

  /** @param {Ball} ball */
  #adopt({ id, players, label }) {
    const choice = { ...this.#link, label: `${players}, ${label}`, balls: [id] };
    return this.#correct && button({}, () => this.#choose(choice), "Link this ball");
  }

  #doubt() {
    if (this.#link.card.doubtful || !this.#others().length) return null;
    const toggle = () => {
      this.#offering = !this.#offering;
      this.show();
    };
    const attributes = { "data-key": "doubt", "aria-expanded": String(this.#offering) };
    return button(attributes, toggle, this.#link.corrected ? "Your choice" : "Wrong link?");
  }

  /** @param {string} question */
  #alternatives(question) {
    const others = this.#offering ? this.#others() : [];
    return (
      others.length > 0 && drawAlternatives(question, others, (choice) => this.#choose(choice))
    );
  }

  #others() {
    return otherReadings(this.#link, Boolean(this.#correct));
  }

  /** @param {Choice} choice */
  #choose(choice) {
    if (this.#correct) {
      this.#correct(choice);
      return;
    }
    const link = this.#link;
    const alternatives = [link, ...link.alternatives].filter((other) => other !== choice);
    this.#link = { ...link, ...choice, alternatives };
    this.show();
  }
}

/** @param {Sheet} sheet */
function sourceLink({ commentary_url: href }) {
  const attributes = { href, target: "_blank", rel: "noopener noreferrer" };
  return href.startsWith("https://") && html("a", attributes, "Full commentary", icon("out"));
}
