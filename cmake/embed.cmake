# usage: cmake -DFOLDER=DIR -DOUTPUT=FILE -P embed.cmake
# Writes the text files in a folder as a list of pairs of C++ string literals: a name and a text.

file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
file(WRITE ${OUTPUT} "")
foreach(name ${names})
  file(READ ${FOLDER}/${name} text)
  file(APPEND ${OUTPUT} "{\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()
