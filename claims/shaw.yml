claims:
  - id: shaw-paper
    basis: metadata
    arxiv: 1803.02155v2
    title: Self-Attention with Relative Position Representations
    authors:
      - Peter Shaw
      - Jakob Uszkoreit
      - Ashish Vaswani
    statement:
      zh: 《Self-Attention with Relative Position Representations》的作者是 Peter Shaw 等人。
      en: “Self-Attention with Relative Position Representations” is by Peter Shaw and co-authors.

  - id: shaw-relative
    arxiv: 1803.02155v2
    quote: In this work we present an alternative approach, extending the self-attention mechanism to efficiently consider representations of the relative positions, or distances between sequence elements.
    statement:
      zh: Shaw 等人扩展了自注意力，让它直接考虑元素之间的距离。
      en: Shaw et al. extend self-attention to take account of the distances between elements.
    translation:
      zh: 本文提出另一种方法：扩展自注意力机制，使其高效地考虑相对位置（即序列元素之间的距离）的表示。

  - id: shaw-learned
    arxiv: 1803.02155v2
    quote: We learn representations for each relative position within a clipping distance k.
    statement:
      zh: 截断距离 k 以内的每个相对位置，都有一个学出来的表示。
      en: Each relative position within a clipping distance k has a learned representation.
    translation:
      zh: 我们为截断距离 k 以内的每个相对位置学习表示。

  - id: shaw-clip
    arxiv: 1803.02155v2
    quote: We hypothesized that precise relative position information is not useful beyond a certain distance. Clipping the maximum distance also enables the model to generalize to sequence lengths not seen during training.
    statement:
      zh: Shaw 等人猜想，超过一定距离后精确的位置就没有用了；他们还指出，截断让模型能推广到没见过的长度。
      en: Shaw et al. hypothesized that exact position is not useful beyond some distance, and say that clipping lets the model generalize to unseen lengths.
    translation:
      zh: 我们猜想，超过一定距离后，精确的相对位置信息就没有用了。截断最大距离还使模型能够泛化到训练时未见过的序列长度。

  - id: shaw-gain
    arxiv: 1803.02155v2
    quote: For English-to-German our approach improved performance over our baseline by 0.3 and 1.3 BLEU for the base and big configurations, respectively. For English-to-French it improved by 0.5 and 0.3 BLEU for the base and big configurations, respectively.
    statement:
      zh: 与基线相比，基础配置和大配置在英译德上分别提高了 0.3 和 1.3 BLEU，在英译法上分别提高了 0.5 和 0.3 BLEU。
      en: Over the baseline, the base and big models gained 0.3 and 1.3 BLEU on English-to-German, and 0.5 and 0.3 BLEU on English-to-French.
    translation:
      zh: 在英译德上，我们的方法在基础配置和大配置下分别比基线提高了 0.3 和 1.3 BLEU。在英译法上，基础配置和大配置分别提高了 0.5 和 0.3 BLEU。

  - id: shaw-both
    arxiv: 1803.02155v2
    quote: we observe that combining relative and absolute position representations yields no further improvement in translation quality.
    statement:
      zh: 在 Shaw 等人的实验里，相对位置再加上绝对位置，翻译质量没有进一步提高。
      en: In the experiments of Shaw et al., adding absolute positions to relative ones did not improve translation further.
    translation:
      zh: 我们观察到，把相对位置表示与绝对位置表示结合起来，并不能进一步提高翻译质量。

  - id: shaw-cost
    arxiv: 1803.02155v2
    quote: For our machine translation experiments, the result was a modest 7% decrease in steps per second, but we were able to maintain the same model and batch sizes on P100 GPUs
    statement:
      zh: 在 Shaw 等人的翻译实验里，每秒步数下降了 7%。
      en: In the translation experiments of Shaw et al., steps per second fell by 7%.
    translation:
      zh: 在我们的机器翻译实验中，结果是每秒步数小幅下降了 7%，但我们在 P100 GPU 上仍能保持相同的模型大小和批量大小

  - id: shaw-formula
    arxiv: 1803.02155v2
    quote: e_ij = (x_iW^Q(x_jW^K + a^K_ij)^T)/√d_z
    statement:
      zh: Shaw 等人把距离向量加到键上，再与查询做点积并缩放。
      en: Shaw et al. add a distance vector to the key before the scaled dot product with the query.
    translation:
      zh: （公式）分数 e_ij 等于查询与“键加上 a^K_ij”的点积，再除以 √d_z。
