#pragma once

#include "game/tools/batch/tally.hpp"

namespace gloam::tools {

std::string json_report(const Tally& tally, const std::string& seed);
std::string text_report(const Tally& tally, const std::string& seed);

}  // namespace gloam::tools
