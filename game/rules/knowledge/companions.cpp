#include "game/rules/knowledge/view.hpp"
#include "game/rules/party/shared_clocks.hpp"

namespace gloam::rules {

Companion View::member(int seat) const {
  using State = Companion::State;
  const Character& them = world_.party[seat];
  const Actor& body = world_.body_of(seat);
  const State state = them.fate.outcome == Outcome::died   ? State::fallen
                      : them.fate.outcome == Outcome::quit ? State::gone
                      : !them.has_begun()                  ? State::choosing
                      : them.absent                        ? State::stepped_out
                                                           : State::standing;
  return {.seat = seat,
          .state = state,
          .floor = world_.floors[them.floor].floor.id,
          .at = body.at,
          .health = body.health,
          .most_health = body[Attribute::health],
          .is_here = world_.actor(seat).is_alive(),
          .shares_clock = world_.character().company.contains(seat),
          .is_due = is_due(world_, seat),
          .is_in_danger = them.is_in_danger};
}

core::FixedList<Companion, most_members> View::companions() const {
  core::FixedList<Companion, most_members> all;
  world_.companions().for_each([&](int seat) { all.push_back(member(seat)); });
  return all;
}

std::optional<Companion> View::companion_at(Point cell) const {
  for (const Companion& companion : companions()) {
    if (companion.is_here && companion.at == cell) {
      return companion;
    }
  }
  return std::nullopt;
}

std::vector<Sighting> View::companions_sightings() const {
  std::vector<Sighting> seen;
  const int end = world_.character().company.empty() ? 0 : world_.floor().actors.size();
  for (Handle handle = world_.party_size(); handle < end; ++handle) {
    if (world_.is_seen_by_companion(handle) && !world_.senses().in_view.contains(handle)) {
      seen.push_back(sighting_of(handle));
    }
  }
  return seen;
}

core::FixedList<const Site*, most_members> View::companions_floors() const {
  core::FixedList<const Site*, most_members> sites;
  for (const Character& member : world_.party) {
    const Site* site = &world_.floors[member.floor].floor;
    if (member.has_begun() && site != &world_.floor() && !sites.contains(site)) {
      sites.push_back(site);
    }
  }
  return sites;
}

FloorView View::other_floor(int index) const {
  const int stored = static_cast<int>(world_.stored.size());
  return {world_,
          index < stored ? world_.stored[index]->site : *companions_floors()[index - stored]};
}

}  // namespace gloam::rules
