#pragma once

#include <string>
#include <vector>

#include "game/content/magic/skill.hpp"
#include "game/content/magic/working.hpp"
#include "game/rules/state/hero.hpp"

namespace gloam::ui {

/// "4-12".
std::string damage_range(int dice);

// These four are phrases, with no capital or full stop: "attack +2, fire resistance +30%".
std::string describe(const content::Grants& grants);
std::string describe(const content::Attributes& attributes);
/// Its shape, range and effects, with the numbers that this power gives.
std::string describe(const content::Working& working, int power_percent);
/// The errand alone, without its progress or reward: "slay 8 beasts".
std::string describe(const rules::Bounty& bounty);

/// Explains each status that the working gives.
std::vector<std::string> describe_statuses(const content::Working& working);
/// Whether spell power makes any difference to it.
bool grows_with_power(const content::Working& working);

/// Returns sentences that give in numbers what the skill grants, teaches and improves. They leave
/// out its `description`.
std::string describe(const content::SkillKind& skill);

}  // namespace gloam::ui
