#include "game/ui/words/descriptions.hpp"

#include <cstdlib>

#include "game/content/magic/spell.hpp"
#include "game/content/places/place.hpp"
#include "game/rules/combat/odds.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

std::string signed_amount(int amount) { return fill(amount > 0 ? "+{}" : "{}", {amount}); }

std::string describe_grant(content::Attribute attribute, int amount) {
  const content::AttributeKind& kind = about(attribute);
  switch (kind.unit) {
    case content::Unit::percent:
      return fill("{} {}%", {kind.name, signed_amount(amount)});
    case content::Unit::dice:
      return fill(amount > 0 ? "{} +{}" : "{} down {}",
                  {kind.name, damage_range(std::abs(amount))});
    case content::Unit::turns:
      return fill("{} for {}", {kind.name, counted(amount, "turn")});
    case content::Unit::flag:
      return fill(amount > 0 ? "{}" : "no longer {}", {kind.name});
    case content::Unit::number:
      break;
  }
  return fill("{} {}", {kind.name, signed_amount(amount)});
}

std::string describe_improvement(const content::Improvement& improvement) {
  std::string gains;
  const auto add = [&](std::string_view pattern, int amount) {
    if (amount != 0) {
      add_to_list(gains, fill(pattern, {signed_amount(amount)}));
    }
  };
  add("power {}%", improvement.power);
  add("range {}", improvement.range);
  add("radius {}", improvement.radius);
  add("bounces {}", improvement.bounces);
  add("mana cost {}", -improvement.saving);
  return fill("Improves {}: {}.", {about(improvement.spell).name, gains});
}

std::string describe_lesson(const content::SpellKind& spell) {
  if (spell.is_sustained()) {
    return fill("Teaches {}, which reserves {} mana: {}.",
                {spell.name, spell.cost, describe(spell.sustains)});
  }
  return fill("Teaches {}, for {} mana. {}.",
              {spell.name, spell.cost, capitalised(describe(spell.working, 100))});
}

std::string members_of(content::Family family, int count) {
  using Forms = std::array<std::string_view, 2>;
  constexpr std::array<Forms, content::count_of<content::Family>> forms{
      {{"beast", "beasts"},
       {"of the folk", "of the folk"},
       {"of the undead", "of the undead"},
       {"demon", "demons"},
       {"construct", "constructs"},
       {"idea", "ideas"}}};
  return fill("{} {}", {count, forms[content::index(family)][count == 1 ? 0 : 1]});
}

}  // namespace

std::string damage_range(int dice) { return fill("{}-{}", {dice, dice * rules::die_sides}); }

std::string describe(const content::Grants& grants) {
  std::string text;
  for (const content::Grant& grant : grants) {
    add_to_list(text, describe_grant(grant.attribute, grant.amount));
  }
  return text;
}

std::string describe(const content::Attributes& attributes) {
  std::string text;
  for (const content::Attribute attribute : content::all<content::Attribute>) {
    if (attributes[attribute] != 0) {
      add_to_list(text, describe_grant(attribute, attributes[attribute]));
    }
  }
  return text;
}

std::string describe(const rules::Bounty& bounty) {
  switch (bounty.errand) {
    case rules::BountyGoal::slay_family:
      return "slay " + members_of(static_cast<content::Family>(bounty.subject), bounty.wanted) +
             " from the dark";
    case rules::BountyGoal::slay_unique: {
      const auto quarry = static_cast<content::Monster>(bounty.subject);
      const content::MonsterKind& kind = about(quarry);
      return kind.haunts.empty()
                 ? "slay " + a_monster(quarry)
                 : fill("slay {} ({} {})",
                        {a_monster(quarry), about(kind.haunts[0]).name, kind.level});
    }
    case rules::BountyGoal::light_braziers:
      return "light " + counted(bounty.wanted, "cold brazier");
    case rules::BountyGoal::slip_past:
      return fill("slip past {} unnoticed", {counted(bounty.wanted, "monster")});
    case rules::BountyGoal::enter_vaults:
      return "enter " + counted(bounty.wanted, "vault");
    case rules::BountyGoal::hurry:
      break;
  }
  return fill("reach depth {} by turn {}", {bounty.subject, 100 * bounty.wanted});
}

std::string describe(const content::SkillKind& skill) {
  std::string text;
  const auto add = [&](const std::string& sentence) {
    text += (text.empty() ? "" : " ") + sentence;
  };
  if (skill.teaches) {
    add(describe_lesson(about(*skill.teaches)));
  }
  if (skill.improves) {
    add(describe_improvement(*skill.improves));
  }
  if (!skill.grants.empty()) {
    add(capitalised(describe(skill.grants)) + ".");
  }
  return text;
}

}  // namespace gloam::ui
