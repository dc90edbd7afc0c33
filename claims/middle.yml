claims:
  - id: middle-paper
    basis: metadata
    arxiv: 2307.03172v3
    title: 'Lost in the Middle: How Language Models Use Long Contexts'
    authors:
      - Nelson F. Liu
      - Kevin Lin
      - John Hewitt
      - Ashwin Paranjape
      - Michele Bevilacqua
      - Fabio Petroni
      - Percy Liang
    statement:
      zh: '《Lost in the Middle: How Language Models Use Long Contexts》的作者是 Nelson F. Liu 等人。'
      en: '“Lost in the Middle: How Language Models Use Long Contexts” is by Nelson F. Liu and co-authors.'

  - id: middle-worst
    arxiv: 2307.03172v3
    quote: performance is often highest when relevant information occurs at the beginning or end of the input context, and significantly degrades when models must access relevant information in the middle of long contexts, even for explicitly long-context models.
    statement:
      zh: 在该论文的测试里，相关信息位于开头或结尾时，模型往往表现最好；位于长上下文的中间时，表现明显变差。
      en: In the paper's tests, models often did best with the relevant information at the start or end, and significantly worse with it in the middle of a long context.
    translation:
      zh: 当相关信息出现在输入上下文的开头或结尾时，性能往往最高；当模型必须从长上下文的中间获取相关信息时，性能显著下降，即使是专门的长上下文模型也不例外。

  - id: middle-method
    arxiv: 2307.03172v3
    quote: control the position of the relevant information within the input context by changing the order of the documents to place the relevant document at the beginning, middle or end of the context.
    statement:
      zh: 实验通过调整文档顺序，把相关文档放到开头、中间或结尾。
      en: The experiment reorders the documents to put the relevant one at the beginning, middle or end.
    translation:
      zh: 通过改变文档的顺序，把相关文档放在上下文的开头、中间或结尾，以此控制相关信息在输入上下文中的位置。

  - id: middle-models
    arxiv: 2307.03172v3
    quote: We empirically investigate this question via controlled experiments with a variety of state-of-the-art open (MPT-30B-Instruct, LongChat-13B (16K)) and closed (OpenAI’s GPT-3.5-Turbo and Anthropic’s Claude-1.3) language models
    statement:
      zh: 主要的受测模型是 MPT-30B-Instruct、LongChat-13B、GPT-3.5-Turbo 和 Claude-1.3。
      en: The main models tested were MPT-30B-Instruct, LongChat-13B, GPT-3.5-Turbo and Claude-1.3.
    translation:
      zh: 我们用对照实验来考察这个问题，实验涉及多种先进的开源（MPT-30B-Instruct、LongChat-13B (16K)）和闭源（OpenAI 的 GPT-3.5-Turbo、Anthropic 的 Claude-1.3）语言模型

  - id: middle-numbers
    statement:
      zh: 20 篇文档里，答案的下标依次为 0、4、9、14、19 时，GPT-3.5-Turbo 的准确率依次为 75.8%、57.2%、53.8%、55.4%、63.2%。
      en: With the answer at index 0, 4, 9, 14 and 19 of 20 documents, GPT-3.5-Turbo scored 75.8%, 57.2%, 53.8%, 55.4% and 63.2%.
    support:
      - arxiv: 2307.03172v3
        cell: {table: 6, row: GPT-3.5-Turbo, column: Index 0, value: 75.8%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: GPT-3.5-Turbo, column: Index 4, value: 57.2%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: GPT-3.5-Turbo, column: Index 9, value: 53.8%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: GPT-3.5-Turbo, column: Index 14, value: 55.4%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: GPT-3.5-Turbo, column: Index 19, value: 63.2%}

  - id: middle-closed-book
    arxiv: 2307.03172v3
    quote: when relevant information is placed in the middle of its input context, GPT-3.5-Turbo’s performance on the multi-document question task is lower than its performance when predicting without any documents (i.e., the closed-book setting; 56.1%).
    statement:
      zh: 相关信息放在中间时，GPT-3.5-Turbo 的成绩还不如完全不给文档时的 56.1%。
      en: With the relevant information in the middle, GPT-3.5-Turbo scored below the 56.1% that it got with no documents at all.
    translation:
      zh: 当相关信息被放在输入上下文的中间时，GPT-3.5-Turbo 在多文档问答任务上的表现，低于它在没有任何文档时的表现（即闭卷设置，56.1%）。

  - id: middle-window
    arxiv: 2307.03172v3
    quote: extended-context models are not necessarily better at using their input context
    statement:
      zh: 上下文窗口更长的模型，未必更善于利用上下文。
      en: A model with an extended context is not necessarily better at using it.
    translation:
      zh: 扩展了上下文的模型未必更善于利用其输入上下文

  - id: middle-query
    arxiv: 2307.03172v3
    quote: Query-aware contextualization (placing the query before and after the documents or key-value pairs) enables near-perfect performance on the synthetic key-value task, but minimally changes trends in multi-document QA
    statement:
      zh: 在材料前后各放一遍问题，键值查找几乎全对，但多文档问答的趋势几乎没变。
      en: Putting the query both before and after the material made key-value lookup near-perfect, but barely changed the trend in multi-document question answering.
    translation:
      zh: 查询感知的上下文化（把查询同时放在文档或键值对的前面和后面）使合成的键值任务达到近乎完美的性能，但对多文档问答的趋势改变甚微

  - id: middle-size
    arxiv: 2307.03172v3
    quote: the 7B Llama-2 models are solely recency biased, while the 13B and 70B models exhibit a U-shaped performance curve.
    statement:
      zh: Llama-2 的 7B 模型只偏向结尾，13B 和 70B 模型则呈 U 形曲线。
      en: The 7B Llama-2 models favoured only the end, while the 13B and 70B models showed a U-shaped curve.
    translation:
      zh: 7B 的 Llama-2 模型只有近因偏好，而 13B 和 70B 的模型呈现 U 形的性能曲线。

  - id: middle-more
    arxiv: 2307.03172v3
    quote: Using more than 20 retrieved documents only marginally improves reader performance (~1.5% for GPT-3.5-Turbo and ~1% for Claude-1.3), while significantly increasing the input context length (and thus latency and cost).
    statement:
      zh: 检索文档超过 20 篇之后，成绩只有微小的提升。
      en: Going beyond 20 retrieved documents improved results only marginally.
    translation:
      zh: 使用超过 20 篇检索文档，只能略微提升阅读模型的性能（GPT-3.5-Turbo 约 1.5%，Claude-1.3 约 1%），却显著增加了输入上下文的长度（从而增加延迟和成本）。

  - id: middle-rerank
    arxiv: 2307.03172v3
    quote: effective reranking of retrieved documents (pushing relevant information closer to the start of the input context) or ranked list truncation (retrieving fewer documents when appropriate; Arampatzis et al., 2009) may be promising directions
    statement:
      zh: 作者认为，把相关内容往前排，或适当少取一些文档，可能是有希望的方向。
      en: The authors suggest that moving relevant material towards the start, or retrieving fewer documents, may be promising.
    translation:
      zh: 对检索到的文档做有效的重排序（把相关信息推向输入上下文的开头），或截断排序列表（在合适时少检索一些文档；Arampatzis 等，2009），可能是有希望的方向

  - id: middle-one-answer
    arxiv: 2307.03172v3
    quote: exactly one of the documents contains the answer to the question and k − 1 “distractor” documents do not.
    statement:
      zh: 每道题只有一篇文档含有答案。
      en: Just one of the documents holds the answer.
    translation:
      zh: 恰好有一篇文档包含问题的答案，其余 k − 1 篇“干扰”文档则不包含。

  - id: middle-question-last
    arxiv: 2307.03172v3
    quote: Our multi-document QA and key-value retrieval experiments place the query (i.e., question to answer or key to retrieve) after the data to process
    statement:
      zh: 在这些实验里，问题放在材料之后。
      en: In these experiments the question comes after the material.
    translation:
      zh: 我们的多文档问答和键值检索实验，把查询（即要回答的问题或要检索的键）放在待处理的数据之后

  - id: middle-claude
    statement:
      zh: 20 篇文档里，答案的下标依次为 0、4、9、14、19 时，Claude-1.3 的准确率依次为 59.9%、55.9%、56.8%、57.2%、60.1%。
      en: With the answer at index 0, 4, 9, 14 and 19 of 20 documents, Claude-1.3 scored 59.9%, 55.9%, 56.8%, 57.2% and 60.1%.
    support:
      - arxiv: 2307.03172v3
        cell: {table: 6, row: Claude-1.3, column: Index 0, value: 59.9%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: Claude-1.3, column: Index 4, value: 55.9%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: Claude-1.3, column: Index 9, value: 56.8%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: Claude-1.3, column: Index 14, value: 57.2%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: Claude-1.3, column: Index 19, value: 60.1%}

  - id: middle-oracle
    statement:
      zh: 只给含答案的那一篇时，GPT-3.5-Turbo 答对 88.3%；给 20 篇而它排在最前时，答对 75.8%。
      en: Given only the document with the answer, GPT-3.5-Turbo scored 88.3%. With that document first of 20, it scored 75.8%.
    support:
      - arxiv: 2307.03172v3
        cell: {table: 1, row: GPT-3.5-Turbo, column: Oracle, value: 88.3%}
      - arxiv: 2307.03172v3
        cell: {table: 6, row: GPT-3.5-Turbo, column: Index 0, value: 75.8%}
      - arxiv: 2307.03172v3
        quote: in the oracle setting, language models are given the single document that contains the answer and must use it to answer the question.
        translation:
          zh: 在 oracle 设置下，语言模型只得到含有答案的那一篇文档，并须据此回答问题。
      - arxiv: 2307.03172v3
        quote: 'Table 6: Model performance when evaluated on the multi-document QA task with 20 total retrieved documents.'
        translation:
          zh: 表 6：共有 20 篇检索文档时，各模型在多文档问答任务上的表现。

  - id: middle-query-worse
    arxiv: 2307.03172v3
    quote: Query-aware contextualization (placing the query before and after the documents) does not substantially improve robustness of language models to changing the position of relevant information in multi-document QA; performance slightly increases when relevant information occurs at the very beginning, but otherwise slightly decreases.
    statement:
      zh: 在多文档问答里，在材料前后各问一遍，只有答案在最开头时成绩略升，其余情况都略降。
      en: In question answering over many documents, asking both before and after slightly raised scores with the answer at the very beginning, and otherwise slightly lowered them.
    translation:
      zh: 查询感知的上下文化（把查询同时放在文档的前面和后面）并不能明显提高语言模型在多文档问答中对相关信息位置变化的稳健性；相关信息位于最开头时性能略有提高，其余情况则略有下降。
