# Writes OUTPUT, a source that holds the text FILES under their NAMES.
foreach(file name IN ZIP_LISTS FILES NAMES)
  file(READ ${file} text)
  string(APPEND entries "    {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"web-scoreboard/templating/embedded.hpp\"

using namespace std::string_view_literals;

std::span<const gloam::web::EmbeddedFile> gloam::web::embedded_files() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
