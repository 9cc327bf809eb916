foreach(part camera drawn fit parallax transform tween zoom)
  samerun_test(test_${part})
endforeach()
