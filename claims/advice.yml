# Claims that no paper establishes. The site labels them as experience or reasoning.
claims:
  - id: tip-plain-order
    basis: experience
    source: &article
      zh: 老刘在《AI的“位置编码”是什么》中的个人经验
      en: Lao Liu's own experience, in his article 《AI的“位置编码”是什么》
    statement:
      zh: 用自然的语序提要求，得到的回答更稳定。
      en: Requests written in natural word order get more consistent answers.

  - id: tip-constraints-nearby
    basis: experience
    source: *article
    statement:
      zh: 限制条件写在它所约束的要求旁边，比集中写在末尾更管用。
      en: A restriction works better beside the request that it limits than in a pile at the end.

  - id: tip-question-nearby
    basis: experience
    source: *article
    statement:
      zh: 长材料宜分批提供，问题宜紧随相关材料。
      en: Long material is best given in parts, with the question directly after the part that it concerns.

  - id: no-free-method
    basis: reasoning
    source: &ours
      zh: 本站根据所引论文作出的推断
      en: This site's inference from the papers that it cites
    statement:
      zh: 这里比较的每种方法都有代价或局限，没有哪一种在所有测试中都领先。
      en: Every method compared here has a cost or a limit, and none leads in every test.

  - id: bound-not-memory
    basis: reasoning
    source: *ours
    statement:
      zh: RoFormer 的衰减论证针对的是分数的上界，不涉及训练好的权重，因此推不出模型会忘掉远处的内容。
      en: RoFormer's decay argument concerns an upper bound on the score and involves no trained weights, so it does not show that a model forgets distant text.
