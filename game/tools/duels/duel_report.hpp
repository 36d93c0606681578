#pragma once

#include "game/tools/duels/duels.hpp"

namespace gloam::tools {

std::string json_report(const std::vector<DuelRow>& rows, const std::string& seed);
std::string text_report(const std::vector<DuelRow>& rows, const std::string& seed);

}  // namespace gloam::tools
