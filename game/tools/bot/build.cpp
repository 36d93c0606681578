#include "game/tools/bot/build.hpp"

#include <algorithm>

#include "game/core/random/pick.hpp"

namespace gloam::tools {
namespace {

using content::School;

struct Plan {
  int blows;
  int shots;
  School school;
  School first_tree;
  /// Each game takes one of these as its second tree.
  core::FixedList<School, 3> second_trees;
};

/// In the order of the backgrounds.
constexpr std::array<Plan, content::count_of<content::Background>> plans{{
    {80, 10, School::body, School::martial, {School::body, School::body, School::fire}},
    {60, 5, School::light, School::light, {School::martial, School::fire, School::arcane}},
    {60, 30, School::body, School::body, {School::martial, School::martial, School::frost}},
    {20, 0, School::arcane, School::arcane, {School::fire, School::fire, School::light}},
    {50, 5, School::frost, School::frost, {School::martial, School::body, School::arcane}},
}};

/// The range is wider than the rules' limits, since some monsters are far from the usual.
int likely_hits(int edge) { return std::clamp(70 + 4 * edge, 25, 98); }

/// Percent added to blows by the traits that odds do not show.
int edge_of_traits(const content::Attributes& sum) {
  using enum Attribute;
  int edge = 8 * std::min(sum[reach], 2) + 8 * std::min(sum[sweep], 1) + 4 * sum[backstab] +
             sum[riposte] / 4 + sum[leech] / 2 + 3 * sum[thorns];
  for (const Attribute mark : {venom, snare, kindle, chill, daze, dazzle, sap, rend, terrify}) {
    edge += sum[mark] > 0 ? 10 : 0;
  }
  for (const content::Family family : content::all<content::Family>) {
    edge += sum[slayer_of(family)] / 6;
  }
  return edge;
}

/// In thousandths. The bot does not play round a changed rule, so it values only those that help by
/// themselves.
int worth_of_rules(const content::Attributes& sum) {
  using enum Attribute;
  int worth = 0;
  for (const Attribute rule : {tallow, cold_light, searing, flash, reaping, last_stand, momentum,
                               rout, toll, fire_eating, silent_blows, night_fury, frost_burst}) {
    worth += sum[rule] > 0 ? 60 : 0;
  }
  return worth;
}

int level_here(const View& view) {
  return view.mode() == content::Mode::arena ? view.deepest() + 1
                                             : stage_of(view.mode(), view.floor().id()).level;
}

}  // namespace

Build::Build(content::Background background, core::Stream& whims) {
  const Plan& plan = plans[content::index(background)];
  blows = plan.blows;
  shots = plan.shots;
  spells = 100 - blows - shots;
  school = plan.school;
  const School second_tree = pick_one(plan.second_trees, whims);
  for (const content::Skill skill : content::all<content::Skill>) {
    const School tree = about(skill).school;
    const int liking = tree == plan.first_tree ? 140 : tree == second_tree ? 120 : 70;
    skill_preferences[content::index(skill)] = liking * whims.between(70, 140) / 100;
  }
}

StrengthModel::StrengthModel(const View& view, const Build& build)
    : build_(build), usual_skill_(2 + level_here(view) * 6 / 5), present_(view.self().attributes) {
  for (const Status status : content::all<Status>) {
    if (view.self().has(status)) {
      present_.add(about(status).grants, -1);
    }
  }
  present_.add(Attribute::mana, view.most_mana() - present_[Attribute::mana]);
  present_strength_ = std::max<std::int64_t>(strength(present_), 1);
}

int StrengthModel::gain_from(const content::Attributes& change) const {
  content::Attributes sum = present_;
  sum.add(change);
  return static_cast<int>(1000 * (strength(sum) - present_strength_) / present_strength_);
}

int StrengthModel::gain_from(const content::Grants& grants) const {
  content::Attributes change;
  change.add(grants);
  return gain_from(change);
}

std::int64_t StrengthModel::offence(const content::Attributes& sum) const {
  using enum Attribute;
  const int brand =
      std::max({sum[fire_brand], sum[frost_brand], sum[lightning_brand], sum[drain_brand]});
  const int blow = (std::max(sum[damage], 1) + brand) * likely_hits(sum[attack] - usual_skill_) *
                   (100 + edge_of_traits(sum)) / std::max(100 + sum[blow_delay], 50);
  const int shot = sum[shot_range] < 2 ? 0
                                       : (sum[shot_damage] + brand) *
                                             likely_hits(sum[attack] + sum[aim] - usual_skill_) *
                                             (6 + sum[shot_range]) / 12;
  const int supply = 40 + std::min(sum[mana], 100) / 2 + 7 * std::min(sum[recharge], 6);
  const int spell = 4 * (100 + sum[power] + sum[power_of(build_.school)]) *
                    (100 - std::clamp(sum[hindrance], 0, 80)) / 100 * supply / 100;
  return build_.blows * blow + build_.shots * shot + build_.spells * spell;
}

std::int64_t StrengthModel::endurance(const content::Attributes& sum) const {
  using enum Attribute;
  const auto resists = [&](Attribute type) { return std::min(sum[type], 80); };
  const int spared = (60 * resists(resist_physical) + 14 * resists(resist_fire) +
                      7 * (resists(resist_frost) + resists(resist_poison) + resists(resist_drain)) +
                      5 * resists(resist_lightning) + 10 * sum[deflect]) /
                     100;
  const int reserves = 10 * sum[health] + 10 * sum[stamina] + 12 * sum[shield] +
                       80 * sum[regeneration] + 30 * sum[shield_flow];
  // Spells never miss, so defence is no help against a part of the harm.
  const int exposure =
      (20 + likely_hits(usual_skill_ - sum[defence] - sum[lit_defence] * 2 / 3)) * (100 - spared);
  return std::int64_t{reserves} * 100'000 / exposure;
}

std::int64_t StrengthModel::strength(const content::Attributes& sum) const {
  using enum Attribute;
  const int pace = 100 + sum[speed] - 2 * std::max(sum[weight] - sum[Attribute::strength], 0);
  const int comfort = 1000 - 8 * sum[noise] + 15 * std::min(sum[light], 3) +
                      20 * std::min(sum[dark_sight], 1) + worth_of_rules(sum) -
                      3 * sum[oil_use] / 2 - sum[dread] - sum[appetite] / 2 - sum[thirst] / 8 +
                      sum[recovery] / 5 + 4 * sum[alertness] + sum[Attribute::strength];
  return offence(sum) * endurance(sum) / 1000 * pace * comfort / 1000;
}

}  // namespace gloam::tools
