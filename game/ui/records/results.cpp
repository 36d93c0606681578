#include "game/ui/records/results.hpp"

#include <numeric>

#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using rules::EventKind;
using rules::Outcome;

std::string_view killer_of(const rules::Fate& fate) {
  if (fate.outcome != Outcome::died) {
    return "";
  }
  if (fate.blow.kind == EventKind::succumbed) {
    const auto status = static_cast<content::Status>(fate.blow.detail);
    return about(status).damage_type == content::DamageType::fire ? "fire" : "poison";
  }
  return about(kind_of(fate.blow.subject)).name;
}

}  // namespace

std::string cause_of_end(const Session& session) {
  const rules::Fate& fate = session.world.fate;
  switch (fate.outcome) {
    case Outcome::playing:
      return "";
    case Outcome::won:
      return "took the ember";
    case Outcome::died:
      return fate.blow.kind == EventKind::succumbed
                 ? fill("killed by {}", {killer_of(fate)})
                 : fill("slain by {}", {a_monster(kind_of(fate.blow.subject))});
    default:
      return session.end_reason.empty() ? "ran out of time" : session.end_reason;
  }
}

std::string milestone_text(const rules::Event& event) {
  if (event.kind == EventKind::arrived) {
    return fill("reached the {}, at depth {}",
                {about(static_cast<content::Place>(event.detail)).name, event.amount});
  }
  return event.kind == EventKind::slew ? "slew " + the(event.subject) : "took the ember";
}

protocol::Fields status_fields(const Session& session) {
  const rules::View view = session.view();
  protocol::Fields fields;
  fields.set("turns", view.turns());
  fields.set("depth", view.depth());
  fields.set("score", view.score());
  fields.set("place", session.has_begun() ? about(view.place()).name : "Lastlight");
  fields.set("background", session.has_begun() ? about(view.background()).name : "");
  fields.set("health", view.self().health);
  fields.set("max_health", view.self()[rules::Attribute::health]);
  return fields;
}

protocol::Fields result_fields(const Session& session) {
  constexpr std::array outcomes{"playing", "won", "died", "quit", "ended"};
  const rules::World& world = session.world;
  protocol::Fields fields = status_fields(session);
  fields.set("outcome", outcomes[content::index(world.fate.outcome)]);
  fields.set("depth", world.hero.deepest);
  fields.set("cause", cause_of_end(session));
  fields.set("killer", killer_of(world.fate));
  fields.set("kills", std::accumulate(world.hero.kills.begin(), world.hero.kills.end(), 0));
  fields.set("gold", world.hero.gold);
  return fields;
}

protocol::Fields milestone_fields(const rules::Event& event) {
  const char* kind = event.kind == EventKind::arrived ? "depth"
                     : event.kind == EventKind::slew  ? "unique"
                                                      : "ember";
  protocol::Fields fields{
      {"kind", kind}, {"turn", std::to_string(event.turn)}, {"text", milestone_text(event)}};
  if (event.kind == EventKind::arrived) {
    fields.set("depth", event.amount);
  }
  return fields;
}

}  // namespace gloam::ui
