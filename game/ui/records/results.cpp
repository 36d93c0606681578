#include "game/ui/records/results.hpp"

#include <functional>
#include <numeric>

#include "game/ui/records/achievements.hpp"
#include "game/ui/records/conducts.hpp"
#include "game/ui/records/lanterns.hpp"
#include "game/ui/words/messages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/phrasing.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using rules::EventKind;
using rules::Outcome;

struct DeathWords {
  std::string_view killer;
  std::string_view cause;
};

/// In the order of the perils.
constexpr auto demises = std::to_array<DeathWords>({
    {"trap", "killed by a trap"},
    {"fire", "burnt to death"},
    {"fall", "killed by a fall"},
    {"falling rock", "buried by falling rock"},
    {"collision", "dashed against a wall"},
    {"light", "seared away by the light"},
    {"thorns", "torn by an enemy's barbs"},
    {"demon", "devoured by their own demon"},
    {"lava", "swallowed by lava"},
    {"own magic", "killed by their own magic"},
});

std::string_view killer_of(const rules::Fate& fate) {
  const rules::Event& blow = fate.blow;
  if (fate.outcome != Outcome::died) {
    return "";
  }
  if (blow.kind == EventKind::succumbed) {
    return about(static_cast<content::Status>(blow.detail)).killer;
  }
  if (blow.kind == EventKind::hurt) {
    return demises[blow.detail].killer;
  }
  if (is_monster(blow.subject)) {
    return about(kind_of(blow.subject)).name;
  }
  return blow.subject == rules::Who::player ? "own magic" : "something";
}

std::string cause_of_death(const rules::Fate& fate) {
  const rules::Event& blow = fate.blow;
  switch (blow.kind) {
    case EventKind::succumbed:
      return blow.detail == rules::byte(content::Status::starving)
                 ? "starved to death"
                 : fill("killed by {}", {killer_of(fate)});
    case EventKind::hurt:
      return std::string(demises[blow.detail].cause);
    case EventKind::harmed:
      return phrased(blow.subject == rules::Who::player ? "killed by their own {spell}"
                                                        : "slain by {newcomer}'s {spell}",
                     blow);
    default:
      return phrased(blow.detail == rules::byte(rules::Blow::shot)    ? "shot by {newcomer}"
                     : blow.detail == rules::byte(rules::Blow::crush) ? "crushed by {newcomer}"
                                                                      : "slain by {newcomer}",
                     blow);
  }
}

/// In the order of the modes.
constexpr std::array<std::string_view, content::count_of<content::Mode>> victories{
    "lit the beacon", "took the ember", "won every round in the pit", "finished training"};

struct Milestone {
  EventKind event;
  std::string_view kind;
  std::string_view text;
};

constexpr auto milestone_table = std::to_array<Milestone>({
    {EventKind::arrived, "depth", "reached {place}, at depth {amount}"},
    {EventKind::slew, "unique", "slew {subject}"},
    {EventKind::round_won, "round", "won round {amount}"},
    {EventKind::bounty_paid, "bounty", "claimed a bounty of {amount} gold"},
    {EventKind::offered, "demon", "gave the Weaver {item}, for a demon"},
    {EventKind::found_artefact, "artefact", "found {item}"},
    {EventKind::entered_vault, "vault", "entered a vault in {place}"},
    {EventKind::zone_closed, "zone", "closed a zone of {place}"},
    {EventKind::changed_people, "people", "changed people, to {people}"},
    {EventKind::lantern_taken, "lantern", "took up a lantern of the dead"},
    {EventKind::window_lit, "window", "carried a lantern of the dead home"},
    {EventKind::member_fell, "fall", "lost a member"},
    {EventKind::took_ember, "ember", "took the ember"},
    {EventKind::lit_beacon, "beacon", "lit the beacon"},
});

const Milestone* milestone_for(const rules::Event& event) {
  for (const Milestone& milestone : milestone_table) {
    if (milestone.event == event.kind) {
      return &milestone;
    }
  }
  return nullptr;
}

/// The branches are listed in the order in which they were entered.
std::string branches_entered(const rules::World& world) {
  rules::ForEach<bool, content::Place> listed{};
  std::string list;
  for (const rules::Event& event : world.timeline()) {
    if (event.kind != EventKind::arrived) {
      continue;
    }
    const content::PlaceKind& place = about(static_cast<content::Place>(event.detail));
    if (place.role == content::Role::branch && !listed[event.detail]) {
      listed[event.detail] = true;
      list += list.empty() ? "" : ",";
      list += place.name;
    }
  }
  return list;
}

template <typename Items, typename Name>
std::string names_with_commas(const Items& items, Name name_of) {
  std::string list;
  for (const auto& item : items) {
    if (const std::string_view name = name_of(item); !name.empty()) {
      list += list.empty() ? "" : ",";
      list += name;
    }
  }
  return list;
}

int kept_conducts(const rules::HeroCounts& deeds) {
  int mask = 0;
  for (std::size_t bit = 0; bit < conducts.size(); ++bit) {
    mask |= deeds.*conducts[bit].breaches == 0 ? 1 << bit : 0;
  }
  return mask;
}

}  // namespace

std::string cause_of_end(const Session& session) {
  switch (session.world.fate().outcome) {
    case Outcome::playing:
      return "";
    case Outcome::won:
      return std::string(victories[content::index(session.world.mode)]);
    case Outcome::died:
      return cause_of_death(session.world.fate());
    default:
      return session.end_reason.empty() ? "ran out of time" : session.end_reason;
  }
}

std::string milestone_text(const rules::Event& event) {
  if (event.kind == EventKind::arrived && event.amount == 0) {
    return phrased("came to {place}", event);
  }
  const Milestone* milestone = milestone_for(event);
  return milestone != nullptr ? phrased(milestone->text, event) : message_for(event).text;
}

protocol::Fields status_fields(const Session& session) {
  const rules::View view = session.view();
  const bool begun = session.has_begun();
  protocol::Fields fields;
  fields.set("turns", view.turns());
  fields.set("depth", begun ? view.depth() : 0);
  fields.set("max_depth", view.deepest());
  if (view.mode() == content::Mode::arena) {
    fields.set("depth_word", "round");
  }
  fields.set("score", view.score());
  fields.set("place", begun ? about(view.place()).name : "Lastlight");
  fields.set("background", begun ? about(view.background()).name : "");
  fields.set("people", begun ? about(view.people()).name : "");
  fields.set("health", view.self().health);
  fields.set("max_health", view.self()[rules::Attribute::health]);
  return fields;
}

protocol::Fields result_fields(const Session& session) {
  constexpr std::array outcomes{"playing", "won", "died", "quit", "ended"};
  const rules::World& world = session.world;
  protocol::Fields fields = status_fields(session);
  fields.set("outcome", outcomes[content::index(world.fate().outcome)]);
  fields.set("final_depth", fields.number("depth"));
  fields.set("depth", world.hero().deepest);
  fields.set("place_number", content::index(session.view().place()));
  fields.set("conduct", kept_conducts(session.view().deeds()));
  fields.set("conducts", names_with_commas(conducts, [&](const Conduct& conduct) {
               return session.view().deeds().*conduct.breaches == 0 ? conduct.name : "";
             }));
  fields.set("branches", branches_entered(world));
  fields.set("cause", cause_of_end(session));
  fields.set("killer", killer_of(world.fate()));
  fields.set("kills", std::accumulate(world.hero().kills.begin(), world.hero().kills.end(), 0));
  fields.set("gold", world.hero().gold);
  fields.set("achievements", names_with_commas(achievements(), [&](const Achievement& each) {
               return each.is_earned(world) ? each.name : "";
             }));
  add_lantern_fields(fields, session);
  return fields;
}

protocol::Fields milestone_fields(const rules::Event& event) {
  const Milestone* milestone = milestone_for(event);
  const std::string kind(milestone != nullptr ? milestone->kind : "deed");
  protocol::Fields fields{
      {"kind", kind}, {"turn", std::to_string(event.turn)}, {"text", milestone_text(event)}};
  if (kind == "depth") {
    fields.set("depth", event.amount);
  }
  return fields;
}

protocol::Fields describe_results() {
  const auto name_of = [](auto kind) { return about(kind).name; };
  protocol::Fields fields{
      {"fields", "background people place killer kills gold conducts branches achievements"},
      {"values.background", names_with_commas(content::all<content::Background>, name_of)},
      {"values.people", names_with_commas(content::all<content::People>, name_of)},
      {"values.place", names_with_commas(content::all<content::Place>, name_of)},
      {"values.branches", names_with_commas(content::all<content::Place>,
                                            [](content::Place place) {
                                              return about(place).role == content::Role::branch
                                                         ? about(place).name
                                                         : "";
                                            })},
      {"values.conducts", names_with_commas(conducts, std::mem_fn(&Conduct::name))},
      {"values.achievements", names_with_commas(achievements(), std::mem_fn(&Achievement::name))},
      {"values.milestone",
       names_with_commas(milestone_table, std::mem_fn(&Milestone::kind)) + ",deed"}};
  for (const Achievement& achievement : achievements()) {
    fields.set("achievement." + std::string(achievement.name), achievement.description);
  }
  for (const content::Mode mode : content::all<content::Mode>) {
    fields.set("deepest." + std::string(about(mode).name), about(mode).last_depth);
  }
  return fields;
}

}  // namespace gloam::ui
