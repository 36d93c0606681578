#include "game/ui/records/party_records.hpp"

#include <numeric>

#include "game/rules/turns/score.hpp"
#include "game/ui/records/results.hpp"

namespace gloam::ui {
namespace {

bool was_told_of_companion(const Session& session, int seat, const rules::Event& event) {
  bool was_told = false;
  (session.world.everybody() - rules::Seats::of(seat)).for_each([&](int other) {
    const auto& timeline = session.world.party[other].timeline;
    was_told = was_told ||
               std::any_of(timeline.begin(),
                           timeline.begin() +
                               static_cast<std::ptrdiff_t>(session.member(other).milestones_taken),
                           [&](const rules::Event& told) {
                             return told.kind == event.kind && told.subject == event.subject &&
                                    told.detail == event.detail && told.amount == event.amount &&
                                    told.item == event.item;
                           });
  });
  return was_told && event.kind != rules::EventKind::member_fell;
}

}  // namespace

rules::Outcome outcome_of(const rules::World& world) {
  return world.is_over() ? world.party[spokesman_of(world)].fate.outcome : rules::Outcome::playing;
}

int score_of(const rules::World& world) {
  int total = 0;
  world.everybody().for_each([&](int seat) { total += rules::score(world, seat); });
  return total;
}

int turns_of(const rules::World& world) {
  return std::ranges::max_element(world.party, {}, &rules::Character::turns)->turns;
}

int spokesman_of(const rules::World& world) {
  using enum rules::Outcome;
  constexpr std::array by_weight{playing, won, ended, died, quit};
  const auto rank = [&](const rules::Character& member) {
    return std::pair(std::ranges::find(by_weight, member.fate.outcome),
                     -member.hero.furthest_stage);
  };
  return static_cast<int>(std::ranges::min_element(world.party, {}, rank) - world.party.begin());
}

void add_party_figures(protocol::Fields& fields, const Session& session) {
  const rules::World& world = session.world;
  if (!session.is_party()) {
    return;
  }
  fields.set("party", world.party_size());
  fields.set("score", score_of(world));
  fields.set("turns", turns_of(world));
  int deepest = 0;
  int kills = 0;
  int gold = 0;
  for (const rules::Character& member : world.party) {
    deepest = std::max(deepest, member.hero.deepest);
    kills = std::accumulate(member.hero.kills.begin(), member.hero.kills.end(), kills);
    gold += member.hero.gold;
  }
  fields.set("max_depth", deepest);
  if (fields.has("outcome")) {
    fields.set("depth", deepest);
    fields.set("kills", kills);
    fields.set("gold", gold);
    // These belong to one character.
    for (const char* const name : {"background", "people", "achievements", "conducts", "conduct"}) {
      fields.erase(name);
    }
  }
}

std::vector<protocol::Fields> take_new_milestones(Session& session) {
  std::vector<protocol::Fields> milestones;
  session.world.everybody().for_each([&](int seat) {
    const std::vector<rules::Event>& timeline = session.world.party[seat].timeline;
    for (std::size_t& taken = session.member(seat).milestones_taken; taken < timeline.size();
         ++taken) {
      if (!was_told_of_companion(session, seat, timeline[taken])) {
        milestones.push_back(milestone_fields(timeline[taken]));
        if (session.is_party()) {
          milestones.back().set("turn", turns_of(session.world));
        }
        if (timeline[taken].kind == rules::EventKind::member_fell) {
          // A name would outlast its moderation.
          milestones.back().set(
              "text",
              "lost the " + std::string(about(session.world.party[seat].hero.background).name));
        }
      }
    }
  });
  return milestones;
}

}  // namespace gloam::ui
