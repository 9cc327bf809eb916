foreach(part camera fit parallax transform tween zoom)
  samerun_test(test_${part})
endforeach()
