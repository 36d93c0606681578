#pragma once

namespace gloam::web {

/// DejaVu Sans Mono, as the contents of its TrueType file.
const unsigned char* fixed_font();

}  // namespace gloam::web
