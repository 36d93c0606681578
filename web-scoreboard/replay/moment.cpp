#include "web-scoreboard/replay/moment.hpp"

#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

Moment Moment::in(const Query& query) {
  const Moment moment{.turn = query.number("turn", 0, latest_moment),
                      .event = query.number("event", 0, latest_moment),
                      .step = query.number("step", 0, latest_moment)};
  if (moment.turn && moment.event) {
    throw HttpError(400, "turn and event cannot both be given");
  }
  if (moment.step && (moment.turn || moment.event)) {
    throw HttpError(400, "step cannot be given with turn or event");
  }
  return moment;
}

int Moment::step_on(const daemon::Timeline& timeline) const {
  return event ? timeline.steps_through(*event) : static_cast<int>(step.value_or(0));
}

}  // namespace gloam::web
