# Writes FILES, which lie in FOLDER, to OUTPUT as the C table that page.h declares.
set(arrays "")
set(rows "")
foreach(path ${FILES})
  file(RELATIVE_PATH name "${FOLDER}" "${path}")
  string(MAKE_C_IDENTIFIER "${name}" identifier)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${identifier}[] = {${bytes}};\n")
  string(APPEND rows "    {\"/${name}\", ${identifier}, sizeof ${identifier}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"studio/server/page.h\"\n${arrays}"
  "const burgh_page_file burgh_page_files[] = {\n${rows}    {NULL, NULL, 0}};\n")
